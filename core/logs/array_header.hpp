#pragma once

#include "core/logs/array_file.hpp"

namespace handscope::logs {

/// One value of an array's element. A plain array has one, and a structured array one for each number of each field.
struct ArrayValue {
    /// Such as ".position.2", or empty.
    std::string name;
    std::size_t offset = 0;
    /// NumPy's letter: f, i, u or b for numbers, U or S for text, and any other for what we do not read.
    char kind = 'f';
    std::size_t size = 0;
    bool is_big_endian = false;

    /// `element` is where the array's element starts.
    double number(const char* element) const;
    /// What is not ASCII becomes '?'.
    std::string text(const char* element) const;
    bool is_number() const { return kind == 'f' || kind == 'i' || kind == 'u' || kind == 'b'; }
};

struct ArrayHeader {
    std::vector<std::size_t> shape;
    bool is_fortran_order = false;
    /// Of Python objects, which are pickled. Such an array has no values.
    bool is_pickled = false;
    std::vector<ArrayValue> values;
    std::size_t element_size = 0;
    std::uintmax_t data_offset = 0;
    std::uintmax_t elements = 1;
};

/// Throws an Error that names the cause.
ArrayHeader read_array_header(ArrayBytes& bytes);

/// Such as ".2.0" for the place of that element in an array of that shape, in C's order.
std::string index_name(std::span<const std::size_t> shape, std::size_t element);

} // namespace handscope::logs
