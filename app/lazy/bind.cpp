#include <atomic>
#include <cstdio>
#include <cstdlib>

#include <dlfcn.h>

/// As stubs.S lays it out.
struct LazySlot {
    std::atomic<void*> target;
    const char* library;
    const char* name;
};

// NOLINTNEXTLINE(readability-identifier-naming): the stubs call it.
extern "C" void* tailscope_bind(LazySlot* slot) {
    void* library = dlopen(slot->library, RTLD_LAZY | RTLD_GLOBAL);
    void* target = library != nullptr ? dlsym(library, slot->name) : nullptr;
    if (target == nullptr) {
        std::fprintf(stderr, "error: %s. Install Tailscope again.\n", dlerror());
        std::_Exit(1);
    }
    return slot->target = target;
}
