#pragma once

#include <fast_float/fast_float.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <string_view>

/// The inner loop of CSV import, eight bytes at a time.
namespace handscope::csv {

/// How far past the text a read of several bytes at once may go.
inline constexpr std::size_t overhang = 64;

/// Eight bytes at once, the first in the lowest place.
inline std::uint64_t load_word(const char* at) {
    std::uint64_t word = 0;
    std::memcpy(&word, at, sizeof word);
    return std::endian::native == std::endian::little ? word : std::byteswap(word);
}

constexpr std::uint64_t in_each_byte(char byte) {
    return 0x0101010101010101U * static_cast<unsigned char>(byte);
}

/// Where a line's cells end. Knowing that before a cell is read lets the processor read several at once.
class Separators {
public:
    Separators(std::string_view line, char separator)
        : block_{line.data()}, end_{line.data() + line.size()}, pattern_{in_each_byte(separator)} {
        scan();
    }

    /// The next separator, or the line's end once there is none.
    const char* next() {
        while (found_ == 0) {
            if (end_ - block_ <= 64) {
                return end_;
            }
            block_ += 64;
            scan();
        }
        const char* const at = block_ + std::countr_zero(found_);
        found_ &= found_ - 1;
        return std::min(at, end_);
    }

private:
    void scan() {
        constexpr std::uint64_t low_bits = in_each_byte(0x7F);
        for (unsigned word = 0; word < 8; ++word) {
            const std::uint64_t unlike = load_word(block_ + 8 * word) ^ pattern_;
            const std::uint64_t matches = ~(((unlike & low_bits) + low_bits) | unlike | low_bits);
            found_ |= (matches * 0x0002040810204081U >> 56U) << (8 * word);
        }
    }

    const char* block_;
    const char* end_;
    std::uint64_t pattern_;
    /// One bit for each byte of the block.
    std::uint64_t found_ = 0;
};

/// Each byte of `digits` is a character less '0', the leading digit first.
constexpr bool are_digits(std::uint64_t digits) {
    return (((digits + in_each_byte(0x76)) | digits) & in_each_byte('\x80')) == 0;
}

constexpr std::int64_t number_of(std::uint64_t digits) {
    digits = (digits * 10 + (digits >> 8U)) & 0x00FF00FF00FF00FFU;
    digits = (digits * 100 + (digits >> 16U)) & 0x0000FFFF0000FFFFU;
    return static_cast<std::int64_t>((digits * 10000 + (digits >> 32U)) & 0xFFFFFFFFU);
}

/// Poses are mostly written as "-0.123456", and reading such decimals eight at once halves an import's time.
inline bool parse_plain_number(const char* at, const char* stop, float& value) {
    const bool is_negative = *at == '-';
    const char* const units = at + (is_negative ? 1 : 0);
    const auto decimals = static_cast<std::size_t>(stop - units - 2);
    if (decimals <= 22 && units[1] == '.') {
        // The units take the place of the point, which makes one whole number of it all.
        const std::uint64_t head =
            ((load_word(units + 1) & ~std::uint64_t{0xFF}) | static_cast<unsigned char>(*units)) ^ in_each_byte('0');
        if (decimals < 7) {
            static constexpr std::array<std::array<float, 7>, 2> powers{
                {{1, 1e1F, 1e2F, 1e3F, 1e4F, 1e5F, 1e6F}, {-1, -1e1F, -1e2F, -1e3F, -1e4F, -1e5F, -1e6F}}};
            if (const std::uint64_t digits = head << (8 * (7 - decimals)); are_digits(digits)) {
                // Both are exact as floats, so the quotient is rounded once, as it must be.
                value = static_cast<float>(number_of(digits)) / powers[is_negative ? 1 : 0][decimals];
                return true;
            }
        } else {
            static constexpr std::array<double, 8> powers{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7};
            static constexpr std::array signed_power{1e7, -1e7};
            const std::size_t kept = std::min<std::size_t>(decimals, 14);
            const std::uint64_t tail = ((load_word(units + 9) ^ in_each_byte('0')) << 8U) << (8 * (14 - kept));
            const double power = powers[kept - 7];
            const double quotient =
                (static_cast<double>(number_of(head)) * power + static_cast<double>(number_of(tail))) /
                (power * signed_power[is_negative ? 1 : 0]);
            // Rounding this double once more is right unless it lies halfway between two floats. From 0.0001 up, the
            // decimals that were left out move it by less than the margin.
            constexpr std::int64_t halfway = 1 << 28;
            const std::int64_t margin = kept < decimals ? 1 << 20 : 0;
            const auto off_halfway =
                static_cast<std::int64_t>(std::bit_cast<std::uint64_t>(quotient) % (2 * halfway)) - halfway;
            const bool can_drop_rest =
                kept == decimals || (are_digits(load_word(stop - 8) ^ in_each_byte('0')) && number_of(head) >= 1000);
            if (are_digits(head) && are_digits(tail) && can_drop_rest && std::abs(off_halfway) > margin) {
                value = static_cast<float>(quotient);
                return true;
            }
        }
    }
    const auto [parsed_to, error] = fast_float::from_chars(at, stop, value);
    return error == std::errc{} && parsed_to == stop;
}

inline std::string_view trimmed(std::string_view cell) {
    const auto is_padding = [](char c) { return c == ' ' || c == '"' || c == '\r' || c == '\t'; };
    while (!cell.empty() && is_padding(cell.front())) {
        cell.remove_prefix(1);
    }
    while (!cell.empty() && is_padding(cell.back())) {
        cell.remove_suffix(1);
    }
    return cell;
}

/// With either decimal mark. A comma can only be in a cell that is quoted or has another separator.
template <class Number>
bool parse_whole_cell(std::string_view cell, Number& value) {
    constexpr auto format = fast_float::chars_format::general | fast_float::chars_format::allow_leading_plus;
    // .NET writes a true minus sign in some languages.
    constexpr std::string_view minus = "\u2212";
    if (cell.starts_with(minus)) {
        const bool is_number =
            !cell.substr(minus.size()).contains(minus) && parse_whole_cell(cell.substr(minus.size()), value);
        value = -value;
        return is_number;
    }
    const char* const end = cell.data() + cell.size();
    const auto [stop, error] = fast_float::from_chars_advanced(
        std::to_address(cell.begin()), end, value, fast_float::parse_options{format, cell.contains(',') ? ',' : '.'});
    return stop == end && error != std::errc::invalid_argument;
}

/// Not the "#VALUE!" of a spreadsheet, which stands where a number was.
inline bool is_comment(std::string_view line) {
    constexpr std::array<std::string_view, 7> errors{"#VALUE!", "#REF!", "#DIV/0!", "#NUM!",
                                                     "#NAME?",  "#N/A",  "#NULL!"};
    return line.starts_with('#') &&
           std::ranges::none_of(errors, [&](std::string_view error) { return line.starts_with(error); });
}

} // namespace handscope::csv
