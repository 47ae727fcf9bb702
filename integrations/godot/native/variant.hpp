// Godot's values, through its C interface.
#pragma once

#include <gdextension_interface.h>
#include <glm/mat4x4.hpp>

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace hibana::godot {

#define HIBANA_GODOT_FUNCTIONS(X)                                                   \
    X(ClassdbConstructObject2, classdb_construct_object2)                           \
    X(ClassdbRegisterExtensionClass5, classdb_register_extension_class5)            \
    X(ClassdbRegisterExtensionClassMethod, classdb_register_extension_class_method) \
    X(ClassdbUnregisterExtensionClass, classdb_unregister_extension_class)          \
    X(GetVariantFromTypeConstructor, get_variant_from_type_constructor)             \
    X(GetVariantGetInternalPtrFunc, variant_get_ptr_internal_getter)                \
    X(ObjectGetInstanceBinding, object_get_instance_binding)                        \
    X(ObjectSetInstance, object_set_instance)                                       \
    X(ObjectSetInstanceBinding, object_set_instance_binding)                        \
    X(PackedByteArrayOperatorIndex, packed_byte_array_operator_index)               \
    X(PrintError, print_error)                                                      \
    X(StringNameNewWithLatin1Chars, string_name_new_with_latin1_chars)              \
    X(StringNewWithUtf8CharsAndLen2, string_new_with_utf8_chars_and_len2)           \
    X(StringToUtf8Chars, string_to_utf8_chars)                                      \
    X(VariantCall, variant_call)                                                    \
    X(VariantConstruct, variant_construct)                                          \
    X(VariantDestroy, variant_destroy)                                              \
    X(VariantGetPtrDestructor, variant_get_ptr_destructor)                          \
    X(VariantGetType, variant_get_type)                                             \
    X(VariantNewCopy, variant_new_copy)                                             \
    X(VariantSet, variant_set)

struct Engine {
    GDExtensionClassLibraryPtr library;
#define HIBANA_DECLARE(Type, name) GDExtensionInterface##Type name;
    HIBANA_GODOT_FUNCTIONS(HIBANA_DECLARE)
};

// Filled once, when Godot loads the library.
inline Engine engine;

class StringName {
public:
    explicit StringName(const char* ascii) { engine.string_name_new_with_latin1_chars(&opaque_, ascii, false); }
    ~StringName() { engine.variant_get_ptr_destructor(GDEXTENSION_VARIANT_TYPE_STRING_NAME)(&opaque_); }
    StringName(const StringName&) = delete;
    StringName& operator=(const StringName&) = delete;

    GDExtensionStringNamePtr get() const { return &opaque_; }

private:
    mutable void* opaque_ = nullptr;
};

// A PackedByteArray's bytes, on their way to Godot.
using Bytes = std::span<const std::byte>;

// Godot's type for each C++ type that it lays out in the same way.
template <class T>
inline constexpr GDExtensionVariantType type_of = GDEXTENSION_VARIANT_TYPE_NIL;
template <>
inline constexpr GDExtensionVariantType type_of<bool> = GDEXTENSION_VARIANT_TYPE_BOOL;
template <>
inline constexpr GDExtensionVariantType type_of<int64_t> = GDEXTENSION_VARIANT_TYPE_INT;
template <>
inline constexpr GDExtensionVariantType type_of<double> = GDEXTENSION_VARIANT_TYPE_FLOAT;
template <>
inline constexpr GDExtensionVariantType type_of<glm::vec2> = GDEXTENSION_VARIANT_TYPE_VECTOR2;
template <>
inline constexpr GDExtensionVariantType type_of<glm::vec3> = GDEXTENSION_VARIANT_TYPE_VECTOR3;
template <>
inline constexpr GDExtensionVariantType type_of<glm::vec4> = GDEXTENSION_VARIANT_TYPE_VECTOR4;
template <>
inline constexpr GDExtensionVariantType type_of<glm::mat4> = GDEXTENSION_VARIANT_TYPE_PROJECTION;

struct Color {
    glm::vec4 rgba;
};
template <>
inline constexpr GDExtensionVariantType type_of<Color> = GDEXTENSION_VARIANT_TYPE_COLOR;

template <class T>
concept Plain = type_of<T>
!= GDEXTENSION_VARIANT_TYPE_NIL;

class Variant {
public:
    Variant() = default;
    Variant(const Variant& other) { engine.variant_new_copy(this, &other); }
    Variant& operator=(Variant other) {
        std::swap(opaque_, other.opaque_);
        return *this;
    }
    ~Variant() { engine.variant_destroy(this); }

    template <Plain T>
    Variant(T value) {
        engine.get_variant_from_type_constructor(type_of<T>)(this, &value);
    }
    Variant(uint32_t value) : Variant(int64_t{value}) {}
    Variant(float value) : Variant(double{value}) {}
    Variant(const std::string& text);
    Variant(const char* text) : Variant(std::string(text)) {}
    Variant(Bytes bytes);

    static Variant empty(GDExtensionVariantType type);
    static Variant array() { return empty(GDEXTENSION_VARIANT_TYPE_ARRAY); }
    static Variant dictionary(std::initializer_list<std::pair<Variant, Variant>> entries = {});

    GDExtensionVariantType type() const { return engine.variant_get_type(this); }

    // These throw std::invalid_argument for a value of another type.
    template <Plain T>
    const T& as() const {
        return *static_cast<const T*>(contents(type_of<T>));
    }
    std::string text() const;
    GDExtensionObjectPtr object() const {
        return *static_cast<GDExtensionObjectPtr*>(contents(GDEXTENSION_VARIANT_TYPE_OBJECT));
    }
    std::span<std::byte> bytes();

    // Makes this a PackedByteArray of so many items, to be filled in place.
    template <class T>
    std::span<T> allocate(size_t count) {
        *this = empty(GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY);
        call("resize", int64_t(count * sizeof(T)));
        return {reinterpret_cast<T*>(bytes_of_size(count * sizeof(T))), count};
    }

    void set(const Variant& key, const Variant& value);
    void append(const Variant& value) { call("append", value); }

    template <class... Arguments>
    Variant call(const char* method, const Arguments&... arguments) {
        return call_with(method, {Variant(arguments)...});
    }

private:
    Variant call_with(const char* method, std::initializer_list<Variant> arguments);
    void* contents(GDExtensionVariantType wanted) const;
    std::byte* bytes_of_size(size_t size);

    uint64_t opaque_[3] = {}; // all zero is null
};

} // namespace hibana::godot
