#pragma once

#include "core/model/model.hpp"

namespace handscope {

/// Carries a model between two processes of the same build. It is no file format.
std::string pack_model(const Model& model);
Model unpack_model(std::string_view packed);

} // namespace handscope
