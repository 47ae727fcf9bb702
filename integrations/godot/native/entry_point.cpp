// What Godot calls when it loads the library.
#include "integrations/godot/native/draw_list.hpp"
#include "integrations/godot/native/native_class.hpp"

namespace hibana::godot {
namespace {

void add_classes(void* /*user*/, GDExtensionInitializationLevel level) {
    if (level != GDEXTENSION_INITIALIZATION_SCENE) return;
    NativeClass<NativeEffect>()
        .method<&NativeEffect::load>("load")
        .method<&NativeEffect::names>("names")
        .method<&NativeEffect::parameters>("parameters")
        .method<&NativeEffect::preview>("preview")
        .method<&NativeEffect::textures>("textures")
        .method<&NativeEffect::meshes>("meshes")
        .method<&NativeEffect::sample_field>("sample_field")
        .method<&NativeEffect::sample_wave>("sample_wave")
        .method<&NativeEffect::field_pixels>("field_pixels");
    NativeClass<NativeInstance>()
        .method<&NativeInstance::set_effect>("set_effect")
        .method<&NativeInstance::update>("update")
        .method<&NativeInstance::seek>("seek")
        .method<&NativeInstance::restart>("restart")
        .method<&NativeInstance::stop>("stop")
        .method<&NativeInstance::burst>("burst")
        .method<&NativeInstance::set_transform>("set_transform")
        .method<&NativeInstance::set_parameter>("set_parameter")
        .method<&NativeInstance::retune>("retune")
        .method<&NativeInstance::set_visible>("set_visible")
        .method<&NativeInstance::finished>("finished")
        .method<&NativeInstance::time>("time")
        .method<&NativeInstance::alive>("alive")
        .method<&NativeInstance::hash>("hash")
        .method<&NativeInstance::bounds>("bounds")
        .method<&NativeInstance::collisions>("collisions");
    NativeClass<NativeDrawList>().method<&NativeDrawList::build>("build");
}

void remove_classes(void* /*user*/, GDExtensionInitializationLevel level) {
    if (level != GDEXTENSION_INITIALIZATION_SCENE) return;
    NativeClass<NativeDrawList>::remove();
    NativeClass<NativeInstance>::remove();
    NativeClass<NativeEffect>::remove();
}

} // namespace

extern "C" GDExtensionBool hibana_godot_init(GDExtensionInterfaceGetProcAddress find,
                                             GDExtensionClassLibraryPtr library,
                                             GDExtensionInitialization* initialization) {
    engine.library = library;
    bool complete = true;
#define HIBANA_FIND(Type, name)                                              \
    engine.name = reinterpret_cast<GDExtensionInterface##Type>(find(#name)); \
    complete &= engine.name != nullptr;
    HIBANA_GODOT_FUNCTIONS(HIBANA_FIND)
    *initialization = {GDEXTENSION_INITIALIZATION_SCENE, nullptr, add_classes, remove_classes};
    return complete;
}

} // namespace hibana::godot
