#pragma once

#include "core/gltf/json.hpp"

namespace handscope {

/// Makes a VRM plain glTF, since bones with the engine's axes no longer rest as VRM requires. Its author and licence
/// move to the asset's extras. Returns whether it was a VRM.
bool drop_vrm_data(gltf::Json& json);

} // namespace handscope
