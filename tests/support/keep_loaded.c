/* Preloaded for sanitizer runs. Once the OpenGL driver is unloaded, what its globals point to looks leaked. */
int dlclose(void* library) {
    (void)library;
    return 0;
}
