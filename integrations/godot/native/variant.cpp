#include "integrations/godot/native/variant.hpp"

#include <algorithm>
#include <stdexcept>
#include <vector>

namespace hibana::godot {

Variant::Variant(const std::string& text) {
    void* string = nullptr;
    engine.string_new_with_utf8_chars_and_len2(static_cast<void*>(&string), text.data(), GDExtensionInt(text.size()));
    engine.get_variant_from_type_constructor(GDEXTENSION_VARIANT_TYPE_STRING)(this, static_cast<void*>(&string));
    engine.variant_get_ptr_destructor(GDEXTENSION_VARIANT_TYPE_STRING)(static_cast<void*>(&string));
}

Variant::Variant(Bytes bytes) {
    Variant copy;
    std::ranges::copy(bytes, copy.allocate<std::byte>(bytes.size()).begin());
    *this = copy;
}

Variant Variant::empty(GDExtensionVariantType type) {
    Variant made;
    GDExtensionCallError error;
    engine.variant_construct(type, &made, nullptr, 0, &error);
    return made;
}

Variant Variant::dictionary(std::initializer_list<std::pair<Variant, Variant>> entries) {
    Variant made = empty(GDEXTENSION_VARIANT_TYPE_DICTIONARY);
    for (const auto& [key, value] : entries) made.set(key, value);
    return made;
}

std::string Variant::text() const {
    const void* string = contents(GDEXTENSION_VARIANT_TYPE_STRING);
    std::string utf8(size_t(engine.string_to_utf8_chars(string, nullptr, 0)), '\0');
    engine.string_to_utf8_chars(string, utf8.data(), GDExtensionInt(utf8.size()));
    return utf8;
}

std::span<std::byte> Variant::bytes() {
    const auto size = size_t(call("size").as<int64_t>());
    return {bytes_of_size(size), size};
}

void Variant::set(const Variant& key, const Variant& value) {
    GDExtensionBool valid = false;
    engine.variant_set(this, &key, &value, &valid);
}

Variant Variant::call_with(const char* method, std::initializer_list<Variant> arguments) {
    std::vector<GDExtensionConstVariantPtr> pointers;
    for (const Variant& argument : arguments) pointers.push_back(&argument);
    Variant result;
    GDExtensionCallError error;
    engine.variant_call(this, StringName(method).get(), pointers.data(), GDExtensionInt(pointers.size()), &result,
                        &error);
    return result;
}

void* Variant::contents(GDExtensionVariantType wanted) const {
    if (type() != wanted) throw std::invalid_argument("an argument has the wrong type");
    return engine.variant_get_ptr_internal_getter(wanted)(const_cast<Variant*>(this));
}

std::byte* Variant::bytes_of_size(size_t size) {
    void* array = contents(GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY);
    if (size == 0) return nullptr;
    if (!engine.packed_byte_array_operator_index(array, GDExtensionInt(size - 1))) throw std::bad_alloc();
    return reinterpret_cast<std::byte*>(engine.packed_byte_array_operator_index(array, 0));
}

} // namespace hibana::godot
