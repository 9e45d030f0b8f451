#pragma once

#include <dlfcn.h>

/* The function in @library that ours, of the same name, stands in front of. RTLD_NEXT would miss
 * a library that a plugin brought in. */
#define REAL_IN(library, name)                                                                     \
  ({                                                                                               \
    static void *_Atomic found;                                                                    \
    if (!found)                                                                                    \
      found = dlsym (dlopen (library, RTLD_LAZY), #name);                                          \
    (__typeof__ (&(name))) found;                                                                  \
  })
