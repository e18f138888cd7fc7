// A Vulkan driver that is lavapipe, except that a function fails while the working folder has a file of its name. The
// file holds the error's number.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

typedef void *(*Lookup)(void *, const char *);
typedef int (*Function)(void *, void *, void *, void *, void *, void *);

static int fault(const char *name) {
    int error = 0;
    FILE *file = fopen(name, "r");
    if (file) {
        fscanf(file, "%d", &error);
        fclose(file);
    }
    return error;
}

#define FAULTY(name)                                                                 \
    static Function real_##name;                                                     \
    static int faulty_##name(void *a, void *b, void *c, void *d, void *e, void *f) { \
        return fault(#name) ?: real_##name(a, b, c, d, e, f);                        \
    }
FAULTY(vkCreateDevice)
FAULTY(vkAcquireNextImageKHR)
FAULTY(vkQueueSubmit)

static Function real_vkGetDeviceProcAddr;
static void *faulty_vkGetDeviceProcAddr(void *device, const char *name);

static void *wrap(const char *wanted, void *real) {
#define WRAP(name) \
    if (real && !strcmp(wanted, #name)) return real_##name = real, faulty_##name;
    WRAP(vkCreateDevice)
    WRAP(vkAcquireNextImageKHR)
    WRAP(vkQueueSubmit)
    WRAP(vkGetDeviceProcAddr)
    return real;
}

static void *faulty_vkGetDeviceProcAddr(void *device, const char *name) {
    return wrap(name, ((Lookup)real_vkGetDeviceProcAddr)(device, name));
}

void *vk_icdGetInstanceProcAddr(void *instance, const char *name) {
    return wrap(name, ((Lookup)dlsym(RTLD_NEXT, __func__))(instance, name));
}
