/* Preloaded, it sets Python's wall clock back by BEHIND seconds for as long as the file FLAG exists.
   Other callers keep the true one, since they hand it to the kernel as a deadline. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

int clock_gettime(clockid_t clock, struct timespec *now) {
  static int (*real)(clockid_t, struct timespec *);
  static int is_over;
  Dl_info caller;
  if (!real) real = dlsym(RTLD_NEXT, "clock_gettime");
  int status = real(clock, now);
  if (clock == CLOCK_REALTIME && !is_over && !(is_over = access(FLAG, F_OK)) &&
      dladdr(__builtin_return_address(0), &caller) && strstr(basename(caller.dli_fname), "python"))
    now->tv_sec -= BEHIND;
  return status;
}
