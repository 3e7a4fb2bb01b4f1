#include "core/gltf/reader.hpp"

#include "core/base/json_parse.hpp"
#include "core/base/text.hpp"
#include "core/gltf/compression.hpp"
#include "core/gltf/validation.hpp"
#include "core/model/model.hpp"

#include <assimp/Base64.hpp>

#include <charconv>
#include <cstring>

namespace handscope::gltf {

namespace {

using Span = std::span<const std::byte>;

constexpr int deepest_json = 100;

struct Chunks {
    Span json;
    Span binary;
};

Chunks split_glb(Span content) {
    if (!as_text(content).starts_with("glTF")) {
        return {content, {}};
    }
    const auto slice = [&](std::size_t offset, std::size_t size) {
        if (offset + size > content.size()) {
            fail("the file is cut short: it has {} bytes and needs {}", content.size(), offset + size);
        }
        return content.subspan(offset, size);
    };
    const auto word = [&](std::size_t offset) {
        std::uint32_t value = 0;
        std::memcpy(&value, slice(offset, 4).data(), 4);
        return std::size_t{value};
    };
    if (word(4) != 2) {
        fail("this is glTF version {}; export it as glTF 2.0", word(4));
    }
    Chunks chunks{.json = slice(20, word(12))};
    if (const std::size_t next = 20 + chunks.json.size(); next + 8 <= slice(0, word(8)).size()) {
        chunks.binary = slice(next + 8, word(next));
    }
    return chunks;
}

std::string percent_decoded(std::string_view uri) {
    std::string text;
    for (std::size_t i = 0; i < uri.size(); ++i) {
        unsigned char code = 0;
        const char* digits = uri.data() + i + 1;
        const bool escaped =
            uri[i] == '%' && i + 2 < uri.size() && std::from_chars(digits, digits + 2, code, 16).ptr == digits + 2;
        text += escaped ? static_cast<char>(code) : uri[i];
        i += escaped ? 2 : 0;
    }
    return text;
}

struct Resource {
    Bytes bytes;
    /// Empty for a data URI.
    std::string file;
};

Resource read_uri(const std::string& uri, const ModelFolder& folder) {
    if (!uri.starts_with("data:")) {
        const std::filesystem::path file = folder.need(percent_decoded(uri));
        return {read_file(file, largest_model_file), to_utf8(file)};
    }
    const std::vector<std::uint8_t> decoded = Assimp::Base64::Decode(uri.substr(uri.find(',') + 1));
    const Span bytes = std::as_bytes(std::span{decoded});
    return {{bytes.begin(), bytes.end()}};
}

Span range_of(const Json& view, const std::vector<Span>& buffers) {
    const auto buffer = view.at("buffer").get<std::size_t>();
    const auto offset = view.value("byteOffset", std::size_t{0});
    const auto length = view.at("byteLength").get<std::size_t>();
    if (buffer >= buffers.size() || offset > buffers[buffer].size() || length > buffers[buffer].size() - offset) {
        fail("buffer {} is shorter than the file says; it may have been cut short", buffer);
    }
    return buffers[buffer].subspan(offset, length);
}

void limit_data(std::size_t size) {
    if (size > 2 * largest_model_file) {
        fail("its data unpacks to more than {} MiB", largest_model_file >> 19U);
    }
}

void gather_buffers(Document& document, Span glb_binary, const ModelFolder& folder) {
    std::vector<Resource> resources;
    std::vector<Span> buffers;
    std::size_t stored = 0;
    for (const Json& buffer : elements(document.json, "buffers")) {
        const Span inside = buffers.empty() ? glb_binary : Span{};
        buffers.push_back(buffer.contains("uri") ? resources.emplace_back(read_uri(buffer["uri"], folder)).bytes
                                                 : inside);
        limit_data(stored += buffers.back().size());
    }
    for (const Resource& resource : resources) {
        if (!resource.file.empty()) {
            document.buffer_files.push_back(resource.file);
        }
    }
    document.binary.reserve(stored);
    for (Json& view : elements(document.json, "bufferViews")) {
        Bytes decoded;
        for (const char* meshopt : meshopt_extensions) {
            if (const auto packed = take_extension(view, meshopt)) {
                decoded = decode_meshopt(*packed, range_of(*packed, buffers));
            }
        }
        const Span bytes = decoded.empty() ? range_of(view, buffers) : Span{decoded};
        limit_data(document.binary.size() + bytes.size());
        document.binary.resize((document.binary.size() + 3) / 4 * 4);
        view.update({{"buffer", 0}, {"byteOffset", document.binary.size()}, {"byteLength", bytes.size()}});
        document.binary.insert(document.binary.end(), bytes.begin(), bytes.end());
    }
    for (const char* meshopt : meshopt_extensions) {
        forget_extension(document.json, meshopt);
    }
}

void gather_images(Document& document, const ModelFolder& folder, MissingImages& missing) {
    for (Json& image : elements(document.json, "images")) {
        if (!image.contains("uri")) {
            continue;
        }
        try {
            const auto [bytes, file] = read_uri(image["uri"], folder);
            // Only images are taken in, so a model cannot smuggle another file into a repaired copy.
            const std::string_view type =
                as_text(bytes).starts_with("\xABKTX 20") ? "image/ktx2" : image_media_type(bytes);
            if (type.empty()) {
                fail("{}: not PNG, JPEG, WebP or KTX2", printable(image["uri"].get<std::string>().substr(0, 80)));
            }
            image.update({{"bufferView", document.add_view(bytes, Usage::other)}, {"mimeType", type}});
            image.erase("uri");
            if (!file.empty()) {
                document.image_files[image["bufferView"]] = file;
            }
        } catch (const Error& error) {
            missing.notes.push_back(fmt::format("A texture is missing: {}", error.what()));
            missing.some_are_outside |= dynamic_cast<const OutsideModelFolder*>(&error) != nullptr;
        }
        limit_data(document.binary.size());
    }
}

} // namespace

bool is_gltf(Span content, const std::filesystem::path& path) {
    const std::string extension = extension_of(path);
    return as_text(content).starts_with("glTF") || extension == ".gltf" || extension == ".glb" || extension == ".vrm";
}

Document read_document(Span content, const ModelFolder& folder, MissingImages& missing) {
    const Chunks chunks = split_glb(content);
    Document document{.json = parse_json<Json>(as_text(chunks.json), deepest_json)};
    const Json* version = find(document.json, "/asset/version");
    if (version == nullptr || !version->is_string() || !version->get<std::string>().starts_with('2')) {
        fail("this is not glTF 2.0: asset.version is missing or another version");
    }
    check_limits(document.json);
    gather_buffers(document, chunks.binary, folder);
    gather_images(document, folder, missing);
    decode_draco(document);
    dequantize(document);
    check_geometry(document);
    return document;
}

} // namespace handscope::gltf
