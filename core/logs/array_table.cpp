#include "core/logs/array_header.hpp"
#include "core/logs/table.hpp"

#include <algorithm>

namespace handscope::logs {

namespace {

constexpr std::size_t small_block = std::size_t{64} << 10U;
/// An array in Fortran's order is gone through once for each block, which in an archive means unpacking it.
constexpr std::size_t large_block = std::size_t{8} << 20U;
constexpr std::uintmax_t largest_packed_fortran_array = std::uintmax_t{256} << 20U;
constexpr std::size_t most_constant_values = 64;
/// Wider rows are pictures or meshes.
constexpr std::size_t widest_row = 4000;

/// An array whose first axis counts rows, or else one that is the same on every row.
class ArrayRows {
public:
    explicit ArrayRows(std::unique_ptr<ArrayBytes> bytes)
        : bytes_{std::move(bytes)}, header_{read_array_header(*bytes_)} {}

    bool is_pickled() const { return header_.is_pickled; }
    std::size_t rows() const { return is_constant_ || header_.shape.empty() ? 1 : header_.shape.front(); }
    std::uintmax_t values() const {
        return is_pickled() || header_.element_size == 0 ? 0 : header_.elements * header_.values.size();
    }
    std::uintmax_t values_in_a_row() const { return values() / std::max<std::size_t>(rows(), 1); }
    /// Fewer than rows() if the file is cut off.
    std::size_t whole_rows() const;

    /// Returns the columns' names.
    std::vector<std::string> prepare(bool is_constant);
    void read(std::size_t row, std::span<Cell> cells);

private:
    void load_block(std::size_t first_row);

    std::unique_ptr<ArrayBytes> bytes_;
    ArrayHeader header_;
    bool is_constant_ = false;
    /// For each element of a row, in C's order, its place in the file's.
    std::vector<std::size_t> places_;
    std::vector<char> block_;
    std::size_t first_row_ = 0;
    std::size_t block_rows_ = 0;
    std::vector<std::string> texts_;
};

std::size_t ArrayRows::whole_rows() const {
    const std::uintmax_t stored =
        (bytes_->size() - std::min(header_.data_offset, bytes_->size())) / header_.element_size;
    if (stored >= header_.elements) {
        return rows();
    }
    return header_.is_fortran_order ? 0 : stored / (header_.elements / rows());
}

std::vector<std::string> ArrayRows::prepare(bool is_constant) {
    is_constant_ = is_constant || header_.shape.empty();
    if (header_.is_fortran_order && bytes_->is_packed() && bytes_->size() > largest_packed_fortran_array) {
        fail("an array in Fortran's order is larger than the limit of {} MiB; save it after numpy.ascontiguousarray",
             largest_packed_fortran_array >> 20U);
    }
    const auto shape = std::span{header_.shape}.subspan(is_constant_ ? 0 : 1);
    std::vector<std::string> names;
    for (std::size_t element = 0; element < header_.elements / rows(); ++element) {
        std::size_t reversed = 0;
        std::size_t rest = element;
        for (auto extent = shape.rbegin(); extent != shape.rend(); rest /= *extent++) {
            reversed = reversed * *extent + rest % *extent;
        }
        places_.push_back(header_.is_fortran_order ? reversed : element);
        for (const ArrayValue& value : header_.values) {
            const std::string name = bytes_->name() + index_name(shape, element) + value.name;
            names.push_back(name.substr(name.starts_with('.') ? 1 : 0));
        }
    }
    texts_.resize(names.size());
    return names;
}

void ArrayRows::load_block(std::size_t first_row) {
    const std::size_t size = header_.element_size;
    const std::size_t row_size = size * places_.size();
    const bool needs_large_block = header_.is_fortran_order && bytes_->is_packed();
    first_row_ = first_row;
    block_rows_ = std::clamp<std::size_t>(
        (needs_large_block ? large_block : small_block * (header_.is_fortran_order ? 8 : 1)) / row_size, 1,
        whole_rows() - first_row);
    block_.resize(block_rows_ * row_size);
    if (!header_.is_fortran_order) {
        bytes_->read(header_.data_offset + first_row * row_size, block_);
        return;
    }
    for (std::size_t place = 0; place < places_.size(); ++place) {
        bytes_->read(header_.data_offset + (place * rows() + first_row) * size,
                     std::span{block_}.subspan(place * block_rows_ * size, block_rows_ * size));
    }
}

void ArrayRows::read(std::size_t row, std::span<Cell> cells) {
    row = is_constant_ ? 0 : row;
    if (row >= first_row_ + block_rows_) {
        load_block(row);
    }
    row -= first_row_;
    for (std::size_t column = 0; const std::size_t place : places_) {
        const std::size_t index = header_.is_fortran_order ? place * block_rows_ + row : row * places_.size() + place;
        const char* const element = block_.data() + index * header_.element_size;
        for (const ArrayValue& value : header_.values) {
            cells[column] =
                value.is_number() ? Cell{{}, value.number(element), true} : Cell{texts_[column] = value.text(element)};
            ++column;
        }
    }
}

/// The largest array that could be hands says how many rows there are. Others of that length stand beside it.
class ArrayTable final : public Table {
public:
    explicit ArrayTable(const std::filesystem::path& path) : Table{to_utf8(path), "row"}, path_{path} {
        explain_failure([&] {
            std::vector<ArrayRows> arrays;
            for (auto& bytes : open_arrays(path)) {
                arrays.emplace_back(std::move(bytes));
            }
            choose_among(std::move(arrays));
        });
    }

    bool next_row() override {
        if (row_ == whole_rows_) {
            return false;
        }
        explain_failure([&] {
            for (auto& [array, first_column] : arrays_) {
                array.read(row_, std::span{row()}.subspan(first_column));
            }
        });
        ++row_;
        return true;
    }

    std::unique_ptr<Table> from_start() const override { return std::make_unique<ArrayTable>(path_); }
    double progress() const override {
        return static_cast<double>(row_) / static_cast<double>(std::max<std::size_t>(whole_rows_, 1));
    }
    RowSource::Ending position() const override { return {row_, whole_rows_ < rows_}; }

private:
    void explain_failure(const auto& action) const {
        try {
            action();
        } catch (const Error& error) {
            const std::string_view text = error.what();
            fail("{}{}", text.starts_with(file_name()) ? "" : file_name() + ": ", text);
        }
    }

    void choose_among(std::vector<ArrayRows> arrays);

    std::filesystem::path path_;
    std::vector<std::pair<ArrayRows, std::size_t>> arrays_;
    std::size_t rows_ = 0;
    std::size_t whole_rows_ = 0;
    std::size_t row_ = 0;
};

void ArrayTable::choose_among(std::vector<ArrayRows> arrays) {
    const auto weight = [](const ArrayRows& array) {
        return array.values_in_a_row() <= widest_row ? array.values() : 0;
    };
    const ArrayRows& largest = *std::ranges::max_element(arrays, {}, weight);
    if (weight(largest) < fewest_values_of_a_hand && std::ranges::any_of(arrays, &ArrayRows::is_pickled)) {
        fail("its array holds Python objects as a pickle, which can run any code, so Handscope never opens one. If you "
             "trust it, convert it in Python: import numpy; numpy.save('hands.npy', numpy.load({:?}, "
             "allow_pickle=True){}.astype(float))",
             file_name(), arrays.size() > 1 || extension_of(path_) == ".npz" ? "['KEY']" : "");
    }
    if (weight(largest) == 0) {
        fail("no array in it is hands: one is needed whose first axis counts frames, with up to {} numbers in each",
             widest_row);
    }
    std::uintmax_t side_by_side = 0;
    for (const ArrayRows& array : arrays) {
        side_by_side += array.rows() == largest.rows() && weight(array) > 0 ? array.values_in_a_row() : 0;
    }
    const bool is_still = largest.rows() <= most_numbered_joints ? side_by_side < fewest_values_of_a_hand
                                                                 : side_by_side == 1 && largest.rows() <= widest_row;
    whole_rows_ = rows_ = is_still ? 1 : largest.rows();
    for (ArrayRows& array : arrays) {
        const bool is_series = !is_still && array.rows() == rows_ && weight(array) > 0;
        if (!is_series && (array.values() == 0 || array.values() > (is_still ? widest_row : most_constant_values))) {
            continue;
        }
        const std::size_t first_column = names().size();
        for (const std::string& name : array.prepare(!is_series)) {
            add_column(name);
        }
        whole_rows_ = is_series || array.whole_rows() == 0 ? std::min(whole_rows_, array.whole_rows()) : whole_rows_;
        arrays_.emplace_back(std::move(array), first_column);
    }
    if (whole_rows_ == 0) {
        fail("the file is cut off before its first frame is whole");
    }
}

} // namespace

std::unique_ptr<Table> open_array_table(const std::filesystem::path& path) {
    return std::make_unique<ArrayTable>(path);
}

} // namespace handscope::logs
