#include "core/logs/json_outline.hpp"
#include "core/logs/name_parts.hpp"
#include "core/logs/table.hpp"

namespace handscope::logs {

namespace {

using Value = JsonCursor::Value;

constexpr int deepest_value = 32;

/// A column is named by the path to its values. An element of an array that names a joint stands under that name, and
/// any other under its number.
class JsonTable final : public Table {
public:
    JsonTable(std::shared_ptr<JsonFile> file, JsonOutline outline);

    bool next_row() override;

    std::unique_ptr<Table> from_start() const override {
        auto table = std::make_unique<JsonTable>(file_, outline_);
        table->copy_columns(*this);
        table->nodes_ = nodes_;
        return table;
    }

    bool may_gain_columns() const override { return true; }
    double progress() const override { return progress_; }
    RowSource::Ending position() const override { return {rows_, is_cut_off_}; }

private:
    /// One path. The first is the empty one.
    struct Node {
        std::string path;
        std::string key;
        std::optional<std::size_t> column;
        std::map<std::string, std::size_t, std::less<>> children;
        /// The child that stood at each place last time, which spares most searches.
        std::vector<std::size_t> expected;
        std::vector<std::size_t> numbered;
    };

    struct Source {
        JsonCursor cursor;
        std::string path;
        /// Zero for one value a line.
        char closer = '\0';
        std::string key;
    };

    std::size_t child(std::size_t parent, std::string_view key);
    std::size_t child(std::size_t parent, std::string_view key, std::size_t place);
    std::size_t column_of(std::size_t node);
    std::optional<std::string_view> joint_named_by(const Value& element);
    void flatten(const Value& value, std::size_t node, int depth);
    /// False once the source has no more.
    bool read_element(Source& source);
    void read_constants();

    std::shared_ptr<JsonFile> file_;
    JsonOutline outline_;
    std::vector<Source> sources_;
    /// Where the sources are read one after another.
    std::size_t current_ = 0;
    std::vector<Node> nodes_{1};
    std::map<std::string, bool, std::less<>> names_a_joint_;
    /// The cells that every row starts with, and the texts that they point into.
    std::vector<Cell> constants_;
    std::deque<std::string> constant_texts_;
    std::size_t rows_ = 0;
    double progress_ = 0;
    bool is_cut_off_ = false;
};

JsonTable::JsonTable(std::shared_ptr<JsonFile> file, JsonOutline outline)
    : Table{file->name, "record"}, file_{std::move(file)}, outline_{std::move(outline)} {
    for (const JsonMember& series : outline_.series) {
        Source& source = sources_.emplace_back(JsonCursor{file_, series.offset}, series.path);
        source.closer = source.cursor.take('[') || !source.cursor.take('{') ? ']' : '}';
    }
    if (sources_.empty()) {
        sources_.emplace_back(JsonCursor{file_, file_->start});
    }
}

std::size_t JsonTable::child(std::size_t parent, std::string_view key) {
    if (const auto known = nodes_[parent].children.find(key); known != nodes_[parent].children.end()) {
        return known->second;
    }
    if (nodes_.size() > 4 * most_columns || key.size() > most_columns) {
        reject(fmt::format("it has more than the limit of {} columns", most_columns));
    }
    const std::string& above = nodes_[parent].path;
    nodes_.push_back({fmt::format("{}{}{}", above, above.empty() ? "" : ".", key).substr(0, 900), std::string{key}});
    return nodes_[parent].children[std::string{key}] = nodes_.size() - 1;
}

std::size_t JsonTable::child(std::size_t parent, std::string_view key, std::size_t place) {
    if (const auto& expected = nodes_[parent].expected;
        place < expected.size() && expected[place] != 0 && nodes_[expected[place]].key == key) {
        return expected[place];
    }
    const std::size_t found = child(parent, key);
    std::vector<std::size_t>& expected = nodes_[parent].expected;
    expected.resize(std::max(expected.size(), place + 1));
    return expected[place] = found;
}

std::size_t JsonTable::column_of(std::size_t node) {
    if (!nodes_[node].column) {
        nodes_[node].column = add_column(nodes_[node].path);
    }
    return *nodes_[node].column;
}

std::optional<std::string_view> JsonTable::joint_named_by(const Value& element) {
    constexpr std::size_t most_remembered = 1000;
    if (!element.IsObject()) {
        return std::nullopt;
    }
    for (const auto& member : element.GetObject()) {
        const std::string_view text = member.value.IsString() ? text_of(member.value) : "";
        if (text.empty() || text.size() > 100 || text.front() < 'A') {
            continue;
        }
        auto known = names_a_joint_.find(text);
        if (known == names_a_joint_.end()) {
            if (names_a_joint_.size() == most_remembered) {
                names_a_joint_.clear();
            }
            const NameParts parts = parse_name(text);
            known = names_a_joint_.emplace(text, parts.spells_a_joint() || parts.digit || parts.is_foreign).first;
        }
        if (known->second) {
            return text;
        }
    }
    return std::nullopt;
}

void JsonTable::flatten(const Value& value, std::size_t node, int depth) {
    if (depth > deepest_value) {
        reject(fmt::format("its JSON is nested more than {} deep", deepest_value));
    }
    if (value.IsNumber()) {
        const std::size_t column = column_of(node);
        row()[column] = {{}, value.GetDouble(), true};
    } else if (value.IsObject()) {
        for (std::size_t place = 0; const auto& member : value.GetObject()) {
            flatten(member.value, child(node, text_of(member.name), place++), depth + 1);
        }
    } else if (value.IsArray()) {
        for (std::size_t place = 0; const Value& element : value.GetArray()) {
            if (place == nodes_[node].numbered.size()) {
                const std::size_t added = child(node, std::to_string(place));
                nodes_[node].numbered.push_back(added);
            }
            const auto joint = joint_named_by(element);
            flatten(element, joint ? child(node, *joint, place) : nodes_[node].numbered[place], depth + 1);
            ++place;
        }
    } else if (!value.IsNull()) {
        set_text(column_of(node), value.IsString() ? text_of(value) : value.IsTrue() ? "true" : "false");
    }
}

void JsonTable::read_constants() {
    for (const JsonMember& constant : outline_.constants) {
        JsonCursor cursor{file_, constant.offset};
        if (const Value* value = cursor.read_value()) {
            flatten(*value, child(0, constant.path), 0);
            constants_.resize(row().size());
            for (std::size_t column = 0; column < constants_.size(); ++column) {
                if (const Cell cell = std::exchange(row()[column], {}); !cell.is_empty()) {
                    constants_[column] = {constant_texts_.emplace_back(cell.text), cell.number, cell.is_number};
                }
            }
        }
    }
}

bool JsonTable::read_element(Source& source) {
    JsonCursor& cursor = source.cursor;
    if (cursor.peek() == source.closer) {
        return false;
    }
    if (source.closer == '}') {
        source.key = cursor.read_key().value_or("");
        set_text(column_of(child(0, "(key)")), source.key);
    }
    const Value* value = cursor.read_value();
    if (value == nullptr) {
        is_cut_off_ = true;
        return false;
    }
    if (outline_.is_by_hand) {
        set_text(column_of(child(0, "(hand)")), side_names[*parse_name(source.path).side]);
    }
    flatten(*value, outline_.is_by_hand || source.path.empty() ? 0 : child(0, source.path), 0);
    progress_ = cursor.progress();
    return true;
}

bool JsonTable::next_row() {
    if (rows_++ == 0) {
        read_constants();
    }
    std::fill(std::ranges::copy(constants_, row().begin()).out, row().end(), Cell{});
    if (!outline_.is_by_hand) {
        return std::ranges::all_of(sources_, [this](Source& source) { return read_element(source); });
    }
    while (current_ < sources_.size() && !read_element(sources_[current_])) {
        ++current_;
    }
    return current_ < sources_.size();
}

} // namespace

std::unique_ptr<Table> open_json_table(const std::filesystem::path& path) {
    const auto file = std::make_shared<JsonFile>(path);
    return std::make_unique<JsonTable>(file, outline_of(file));
}

} // namespace handscope::logs
