// Small files in Effekseer's formats.
#pragma once

#include <bit>
#include <cstdint>
#include <sstream>
#include <string>
#include <string_view>

namespace hibana::testing {

inline std::string little_endian(uint64_t value, int bytes) {
    std::string text;
    for (int i = 0; i < bytes; ++i) text += static_cast<char>(value >> (8 * i));
    return text;
}

// A zlib stream of stored blocks.
inline std::string zlib_stored(std::string_view data) {
    std::string stream = "\x78\x01";
    uint32_t low = 1, high = 0;
    for (const char byte : data) high = (high + (low = (low + static_cast<uint8_t>(byte)) % 65521)) % 65521;
    do {
        const std::string_view block = data.substr(0, 0xffff);
        data.remove_prefix(block.size());
        stream += little_endian(data.empty(), 1) + little_endian(block.size(), 2) + little_endian(~block.size(), 2);
        stream += block;
    } while (!data.empty());
    for (const uint32_t sum : {high, low}) stream += little_endian(sum >> 8, 1) + little_endian(sum, 1);
    return stream;
}

inline std::string efkefc_around(std::string_view editor_data) {
    const std::string chunk = zlib_stored(editor_data);
    return "EFKE" + little_endian(0, 4) + "INFO" + little_endian(3, 4) + "abcEDIT" + little_endian(chunk.size(), 4) +
           chunk;
}

// XML from words: "A{ B=1 C=2:3 }" is <A><B>1</B><C><Min>2</Min><Max>3</Max></C></A>. "A/B=1" is "A{ B=1 }".
inline std::string elements(std::istream& words) {
    std::string xml;
    for (std::string word; words >> word && word != "}";) {
        const size_t end = word.find_first_of("={");
        std::string inside = word[end] == '{' ? elements(words) : word.substr(end + 1);
        if (const size_t colon = inside.find(':'); colon != inside.npos)
            inside = "<Min>" + inside.substr(0, colon) + "</Min><Max>" + inside.substr(colon + 1) + "</Max>";
        std::string opening, closing;
        std::istringstream path(word.substr(0, end));
        for (std::string name; std::getline(path, name, '/');) {
            opening.append("<").append(name).append(">");
            closing.insert(0, "</" + name + ">");
        }
        xml.append(opening).append(inside).append(closing);
    }
    return xml;
}

inline std::string efkproj(const std::string& nodes, const std::string& versions = "ToolVersion=1.80 Version=3") {
    std::istringstream words("EffekseerProject{ " + versions + " Root/Children{ " + nodes + " } }");
    return elements(words);
}

// One triangle, whose front is towards +z.
inline std::string efkmodel(uint32_t version) {
    const auto floats = [](std::initializer_list<float> values) {
        std::string text;
        for (const float value : values) text += little_endian(std::bit_cast<uint32_t>(value), 4);
        return text;
    };
    std::string file = little_endian(version, 4) + (version == 2 || version >= 5 ? floats({1}) : "");
    file += little_endian(1, 4) + (version >= 5 ? little_endian(1, 4) : "") + little_endian(3, 4);
    for (const auto& [x, y] : {std::pair(0.0f, 0.0f), {0.0f, 2.0f}, {3.0f, 0.0f}}) {
        file += floats({x, y, 0, 0, 0, 1, 0, 1, 0, 1, 0, 0, x / 3, y / 2});
        file += (version >= 6 ? floats({9, 9}) : "") + (version >= 1 ? "\x10\x20\x30\x40" : "");
    }
    return file + little_endian(1, 4) + little_endian(0, 4) + little_endian(1, 4) + little_endian(2, 4);
}

} // namespace hibana::testing
