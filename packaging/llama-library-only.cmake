# llama-cpp-python forces llama.cpp's "common" library on, though it never loads it. Leaving it out halves the build.
set(LLAMA_BUILD_COMMON OFF)
