#pragma once

#include "core/mapping/skeleton.hpp"

namespace handscope {

/// Completes a hand with the bones that lie outside its digits' chains: a wrist elsewhere in the
/// hierarchy, metacarpals that are shared or are siblings, deforming twins, and the palm.
BoneMap refine(const Skeleton& skeleton, BoneMap bones);

} // namespace handscope
