#include "app/import/effekseer/project.hpp"

#include "app/import/common/inflate.hpp"
#include "app/import/effekseer/byte_reader.hpp"

#include <fmt/core.h>
#include <pugixml.hpp>

#include <map>

namespace hibana::effekseer {
namespace {

class TreeLimits {
public:
    void count(int depth, size_t text_bytes) {
        if (depth > max_element_depth)
            throw InputError(fmt::format("its elements are nested more than {} deep", max_element_depth));
        if (++elements_ > max_elements) throw InputError(fmt::format("it has more than {} elements", max_elements));
        if ((bytes_ += text_bytes) > max_project_bytes)
            throw InputError(fmt::format("its elements hold more than {} MB of text", max_project_bytes >> 20));
    }

private:
    size_t elements_ = 0, bytes_ = 0;
};

void check_tree(const pugi::xml_node& element, int depth, TreeLimits& limits) {
    limits.count(depth, 0);
    for (const pugi::xml_node& child : element.children())
        if (child.type() == pugi::node_element) check_tree(child, depth + 1, limits);
}

// The EDIT chunk, unpacked: a table of names, a table of values, and elements that index both.
class PackedTree {
public:
    explicit PackedTree(std::string_view bytes)
        : reader_(bytes, "the editor's data"), names_(read_table()), values_(read_table()) {}

    void read_children(pugi::xml_node parent, int depth) {
        for (uint16_t left = reader_.u16(); left > 0; --left) {
            const std::string& name = read_entry(names_);
            const std::string* value = reader_.u32() ? &read_entry(values_) : nullptr;
            limits_.count(depth, name.size() + (value ? value->size() : 0));
            pugi::xml_node element = parent.append_child(name.c_str());
            if (value) element.text() = value->c_str();
            if (reader_.u32()) read_children(element, depth + 1);
        }
    }

private:
    using Table = std::map<uint16_t, std::string>;

    Table read_table() {
        Table table;
        for (uint16_t left = reader_.u16(); left > 0; --left) {
            const std::string_view text = reader_.take(reader_.u16());
            table[reader_.u16()] = text;
        }
        return table;
    }

    const std::string& read_entry(const Table& table) {
        const auto found = table.find(reader_.u16());
        if (found == table.end())
            throw InputError("the editor's data is damaged: it uses a word that it does not list");
        return found->second;
    }

    ByteReader reader_;
    Table names_, values_;
    TreeLimits limits_;
};

std::string editor_data(std::string_view file) {
    ByteReader reader(file, "the file");
    reader.take(8); // the signature and the version
    while (!reader.empty()) {
        const std::string_view tag = reader.take(4);
        const std::string_view chunk = reader.take(reader.u32());
        if (tag == "EDIT") return inflate_within(chunk, max_project_bytes);
    }
    throw InputError("it has no editable data; save it again from Effekseer's editor");
}

} // namespace

void read_project(const SourceFile& source, pugi::xml_document& project) {
    if (source.is_xml()) {
        TreeLimits limits;
        check_tree(source.xml_root(), 1, limits);
        project.append_copy(source.xml_root());
    } else {
        PackedTree(editor_data(source.bytes())).read_children(project, 1);
    }
    if (!project.child("EffekseerProject").child("Root")) throw InputError("it holds no effect: there is no <Root>");
}

} // namespace hibana::effekseer
