#include "core/logs/row_decoder.hpp"

#include "core/base/text.hpp"
#include "core/recording/joint_spelling.hpp"

namespace handscope::logs {

namespace {

constexpr std::size_t most_joint_names = 400;

/// For a name that the first rows did not have, such as one of the other hand.
std::optional<JointName> recognise(std::string_view text, std::span<const JointName> known) {
    const auto place_of = [](const NameParts& name) {
        return std::tuple{name.joint, name.digit, name.part, name.part_number, name.says_hand, name.is_foreign};
    };
    const NameParts name = parse_name(text);
    const auto twin = std::ranges::find_if(known, [&](const JointName& each) {
        return each.side && name.side && place_of(parse_name(each.value.text)) == place_of(name);
    });
    const bool has_twin = twin != known.end();
    const auto joint = has_twin ? twin->joint : parse_joint(text);
    return joint || has_twin || lower_case(text) == "none"
               ? std::optional{JointName{{std::string{text}}, joint, name.side}}
               : std::nullopt;
}

} // namespace

RowDecoder::RowDecoder(std::unique_ptr<Table> table, RowLayout layout, const StampRule& rule, std::optional<Side> only)
    : table_{std::move(table)}, layout_{std::move(layout)}, rule_{rule}, only_{only} {
    bind_columns();
    is_joint_a_row_ = shared_.has(Field::joint);
    const bool says_side =
        layout_.column_of(Field::side) || layout_.column_of(Field::is_left) || layout_.column_of(Field::is_right);
    is_frame_a_row_ = !is_joint_a_row_ && (hands_.size() != 1 || !says_side);
    next_row();
}

void RowDecoder::bind_columns() {
    for (const Owner owner : {Owner::left, Owner::right, Owner::first, Owner::second, Owner::any}) {
        if (layout_.has(owner)) {
            hands_.push_back({owner});
        }
    }
    for (std::size_t column = 0; column < layout_.roles.size(); ++column) {
        const std::optional<ColumnRole>& role = layout_.roles[column];
        if (role && (role->owner == Owner::head || role->field >= Field::joint)) {
            (role->owner == Owner::head ? head_ : shared_).bind(role->field, column);
            continue;
        }
        for (HandCells& hand : hands_) {
            if (!role || (role->owner != hand.owner && (role->owner != Owner::any || role->field < Field::flags))) {
                continue;
            }
            auto known = std::ranges::find(hand.joints, role->joint, &std::pair<Joint, JointCells>::first);
            if (role->joint && known == hand.joints.end()) {
                known = hand.joints.insert(known, {*role->joint, {}});
            }
            (role->joint ? known->second : hand.own).bind(role->field, column);
            if (role->field <= Field::m22) {
                table_->require(column);
            }
        }
    }
}

bool RowDecoder::has_positions(const HandCells& hand) const {
    const auto has_one = [&](const JointCells& cells) {
        const Cell* cell = cells.has(Field::px) ? &table_->cells()[cells.column(Field::px)] : nullptr;
        return cell != nullptr && cell->is_number && cell->number != 0 && cell->number != -1 &&
               !std::isnan(cell->number);
    };
    return has_one(hand.own) || std::ranges::any_of(hand.joints, has_one, &std::pair<Joint, JointCells>::second);
}

const JointName* RowDecoder::read_joint_name() {
    const Cell& cell = table_->cells()[shared_.column(Field::joint)];
    std::vector<JointName>& names = layout_.joint_names;
    if (next_name_ >= names.size() || !names[next_name_].value.is(cell)) {
        next_name_ = static_cast<std::size_t>(
            std::ranges::find_if(names, [&](const JointName& name) { return name.value.is(cell); }) - names.begin());
    }
    if (next_name_ == names.size()) {
        if (!cell.is_number && means_nothing(cell.text) &&
            std::ranges::none_of(hands_, [this](const HandCells& hand) { return has_positions(hand); })) {
            return nullptr;
        }
        const auto name =
            names.size() < most_joint_names && !cell.is_number ? recognise(cell.text, names) : std::nullopt;
        if (!name) {
            table_->reject(shared_.column(Field::joint), "a joint as the rows before it name them");
        }
        names.push_back(*name);
    }
    return &names[next_name_++];
}

std::optional<Side> RowDecoder::read_side(const HandCells& hand) {
    if (hand.owner == Owner::left || hand.owner == Owner::right) {
        return hand.owner == Owner::left ? Side::left : Side::right;
    }
    if (joint_ != nullptr && joint_->side) {
        return joint_->side;
    }
    if (const Field field = hand.own.has(Field::is_left) ? Field::is_left : Field::is_right;
        hand.own.has(field) && !hand.own.has(Field::side)) {
        return hand.own.truth(*table_, field).transform([&](bool is_so) {
            return is_so == (field == Field::is_left) ? Side::left : Side::right;
        });
    }
    if (!hand.own.has(Field::side)) {
        return hand.owner == Owner::second ? opposite(layout_.first_side) : layout_.first_side;
    }
    const Cell& cell = table_->cells()[hand.own.column(Field::side)];
    if (cell.is_number && layout_.first_hand_number) {
        return cell.number == layout_.first_hand_number ? layout_.first_side : opposite(layout_.first_side);
    }
    for (const Side side : both_sides) {
        if (!cell.text.empty() && cell.text == side_spellings_[side]) {
            return side;
        }
    }
    const auto side = parse_side(cell.text);
    if (side) {
        side_spellings_[*side] = cell.text;
    } else if (has_positions(hand)) {
        table_->reject(hand.own.column(Field::side), "left or right");
    }
    return side;
}

void RowDecoder::read_stamp(const Cell& cell) {
    constexpr double day = 86'400;
    if (!cell.text.empty() && cell.text == stamp_text_) {
        return;
    }
    const auto value = stamp_in(cell, rule_.origin);
    if (!value) {
        table_->reject(*rule_.column, "a time");
    }
    if (!cell.is_number && rule_.origin == 0 && std::exchange(last_date_, value) > *value + day / 2) {
        midnights_ += day;
    }
    stamp_text_ = cell.text;
    stamp_ = (*value + midnights_) * rule_.factor;
}

bool RowDecoder::read_labels() {
    joint_ = is_joint_a_row_ ? read_joint_name() : nullptr;
    if (joint_ != nullptr && !joint_->joint) {
        return false;
    }
    for (HandCells& hand : hands_) {
        hand.side = read_side(hand);
    }
    if (only_ && hands_.front().side.value_or(*only_) != only_) {
        return false;
    }
    if (rule_.column) {
        const Cell& cell = table_->cells()[*rule_.column];
        // Such as a line of settings among lines of JSON.
        if (cell.is_empty() &&
            std::ranges::none_of(hands_, [this](const HandCells& hand) { return has_positions(hand); })) {
            return false;
        }
        read_stamp(cell);
    }
    return true;
}

void RowDecoder::next_row() {
    while ((has_row_ = table_->next_row()) && !read_labels()) {
    }
}

[[gnu::flatten]] void RowDecoder::add_hand(const HandCells& hand, StampedRows& rows) const {
    const Side side = *hand.side;
    PerJoint<JointSample>& joints = rows.frame.hands[side].joints;
    if (rows.row_count() == 0) {
        rows.first_row = {side, joint_ != nullptr ? *joint_->joint : Joint::palm};
    }
    rows.last_row = {side, joint_ != nullptr ? *joint_->joint : Joint::little_tip};
    if (const auto is_active = hand.own.has(Field::active) ? hand.own.truth(*table_, Field::active) : std::nullopt) {
        rows.active[side] = is_active;
    }
    if (joint_ != nullptr) {
        rows.joints[side].set(std::to_underlying(*joint_->joint));
        hand.own.read(*table_, layout_.is_ours, joints[*joint_->joint]);
        return;
    }
    rows.joints[side].set();
    hand.own.read_pose(*table_, false, rows.anchors[side]);
    const Flags allowed = hand.own.allowed_flags(*table_);
    for (const auto& [joint, cells] : hand.joints) {
        cells.read(*table_, false, joints[joint]);
        joints[joint].flags.bits &= allowed.bits;
    }
}

bool RowDecoder::add_row(StampedRows& rows) const {
    const auto is_taken = [&](const HandCells& hand) {
        return hand.side && (joint_ != nullptr ? rows.joints[*hand.side][std::to_underlying(*joint_->joint)]
                                               : rows.joints[*hand.side].any());
    };
    if (std::ranges::any_of(hands_, is_taken)) {
        return false;
    }
    for (const HandCells& hand : hands_) {
        // A tracker may call both hands of a row the left. The first counts.
        if (hand.side && !is_taken(hand)) {
            add_hand(hand, rows);
        }
    }
    if (head_.has(Field::px)) {
        Location head;
        head_.read_pose(*table_, false, head);
        rows.frame.head = head.flags != Flags{} ? head : rows.frame.head;
    }
    if (const auto is_focused = shared_.has(Field::focused) ? shared_.truth(*table_, Field::focused) : std::nullopt) {
        rows.focused = is_focused;
    }
    return true;
}

bool RowDecoder::read(StampedRows& rows) {
    if (!has_row_) {
        return false;
    }
    rows.stamp = rule_.column ? stamp_ : frames_++ * rule_.factor;
    rows.line = table_->position().line;
    while (add_row(rows)) {
        next_row();
        if (!has_row_ || is_frame_a_row_ || (rule_.column && stamp_ != rows.stamp)) {
            break;
        }
    }
    // A row with no hand in it still stands for a frame.
    if (is_frame_a_row_ || (rows.row_count() == 0 && !only_)) {
        std::ranges::for_each(rows.joints, [](auto& joints) { joints.set(); });
    }
    return true;
}

bool RowDecoder::ends_with(Side side) {
    table_->skip_ahead();
    for (; has_row_; next_row()) {
        if (hands_.front().side == side) {
            return true;
        }
    }
    return false;
}

RowsByHand::RowsByHand(const Table& table, const RowLayout& layout, const StampRule& rule) {
    for (const Side side : both_sides) {
        Stream& stream = hands_[side];
        stream.decoder = std::make_unique<RowDecoder>(table.from_start(), layout, rule, side);
        stream.has_next = stream.decoder->read(stream.next);
    }
}

bool RowsByHand::read(StampedRows& rows) {
    auto& [left, right] = hands_.values;
    Stream& earlier = left.has_next && (!right.has_next || left.next.stamp <= right.next.stamp) ? left : right;
    if (!earlier.has_next) {
        return false;
    }
    std::swap(rows, earlier.next);
    earlier.has_next = earlier.decoder->read(earlier.next);
    return true;
}

RowSource::Ending RowsByHand::ending() const {
    return hands_[Side::left].decoder->ending();
}

} // namespace handscope::logs
