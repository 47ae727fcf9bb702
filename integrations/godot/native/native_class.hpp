// Shows a C++ class to GDScript as a RefCounted. Its methods' signatures give the arguments' types.
#pragma once

#include "integrations/godot/native/variant.hpp"

#include <stdexcept>
#include <type_traits>

namespace hibana::godot {

// T::class_name is its name in Godot.
template <class T>
class NativeClass {
public:
    NativeClass() {
        GDExtensionClassCreationInfo5 info{};
        info.is_exposed = true;
        info.create_instance_func = create;
        info.free_instance_func = [](void*, GDExtensionClassInstancePtr self) { delete static_cast<T*>(self); };
        engine.classdb_register_extension_class5(engine.library, StringName(T::class_name).get(),
                                                 StringName("RefCounted").get(), &info);
    }

    static void remove() { engine.classdb_unregister_extension_class(engine.library, StringName(T::class_name).get()); }

    static const T& from(const Variant& value) {
        GDExtensionObjectPtr object = value.object();
        const void* self = object ? engine.object_get_instance_binding(object, &token, nullptr) : nullptr;
        if (!self) throw std::invalid_argument(std::string("an argument is not a ") + T::class_name);
        return *static_cast<const T*>(self);
    }

    // Godot calls a variadic method with Variants alone, which spares a second calling convention.
    template <auto member>
    NativeClass& method(const char* name) {
        const StringName method_name(name), no_name("");
        void* no_hint = nullptr;
        constexpr uint32_t any_type = 1 << 17; // PROPERTY_USAGE_NIL_IS_VARIANT
        GDExtensionPropertyInfo result{GDEXTENSION_VARIANT_TYPE_NIL, no_name.get(), no_name.get(), 0,
                                       static_cast<void*>(&no_hint), any_type};
        GDExtensionClassMethodInfo info{};
        info.name = method_name.get();
        info.call_func = call<member>;
        info.method_flags = GDEXTENSION_METHOD_FLAG_NORMAL | GDEXTENSION_METHOD_FLAG_VARARG;
        info.has_return_value = true;
        info.return_value_info = &result;
        engine.classdb_register_extension_class_method(engine.library, StringName(T::class_name).get(), &info);
        return *this;
    }

private:
    using Arguments = std::span<const GDExtensionConstVariantPtr>;

    static GDExtensionObjectPtr create(void* /*class_data*/, GDExtensionBool /*notify*/) {
        static constexpr GDExtensionInstanceBindingCallbacks no_callbacks{};
        GDExtensionObjectPtr object = engine.classdb_construct_object2(StringName("RefCounted").get());
        T* self = new T;
        engine.object_set_instance(object, StringName(T::class_name).get(), self);
        engine.object_set_instance_binding(object, &token, self, &no_callbacks);
        return object;
    }

    template <class Parameter>
    static decltype(auto) convert(GDExtensionConstVariantPtr argument) {
        const Variant& value = *static_cast<const Variant*>(argument);
        if constexpr (std::is_same_v<Parameter, Variant>) return value;
        else if constexpr (std::is_same_v<Parameter, std::string>) return value.text();
        else if constexpr (Plain<Parameter>) return value.as<Parameter>();
        else return NativeClass<Parameter>::from(value);
    }

    template <class Result, class... Parameters>
    static Variant invoke(T& self, Result (T::*member)(Parameters...), Arguments arguments) {
        if (arguments.size() != sizeof...(Parameters)) throw std::invalid_argument("wrong number of arguments");
        return [&]<size_t... i>(std::index_sequence<i...>)->Variant {
            return (self.*member)(convert<std::decay_t<Parameters>>(arguments[i])...);
        }
        (std::index_sequence_for<Parameters...>());
    }

    // No exception may reach Godot.
    template <auto member>
    static void call(void* /*method_data*/, GDExtensionClassInstancePtr self,
                     const GDExtensionConstVariantPtr* arguments, GDExtensionInt count, GDExtensionVariantPtr result,
                     GDExtensionCallError* /*error*/) {
        try {
            *static_cast<Variant*>(result) = invoke(*static_cast<T*>(self), member, {arguments, size_t(count)});
        } catch (const std::exception& error) {
            engine.print_error(error.what(), T::class_name, "hibana_godot", 0, false);
        }
    }

    static inline char token = 0; // its address marks the objects of this class
};

} // namespace hibana::godot
