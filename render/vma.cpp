// The allocator is a single header, compiled here.
#define VMA_IMPLEMENTATION
#include <vk_mem_alloc.h>
