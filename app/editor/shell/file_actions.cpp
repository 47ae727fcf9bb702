#include "app/editor/shell/file_actions.hpp"

#include "app/common/error.hpp"
#include "app/document/starters.hpp"
#include "app/editor/state/asset_actions.hpp"
#include "app/editor/widgets/widgets.hpp"
#include "app/import/import.hpp"
#include "app/platform/locations.hpp"
#include "app/platform/main_loop.hpp"
#include "core/platform/files.hpp"

namespace hibana {
namespace {

namespace fs = std::filesystem;

constexpr int autosave_milliseconds = 1000;
constexpr std::string_view clash_title = "The file has changed on disk";

fs::path recovery_folder() { return config_folder() / "recovery"; }

EffectDesc read_or_throw(const fs::path& file, const std::vector<std::string>& overrides) {
    Preset preset = read_preset_file(file, {overrides});
    if (!preset.ok()) throw InputError(describe(preset.problems, utf8_of(file)));
    return std::move(preset.desc);
}

std::string title_of(const Document& document) {
    if (!document.file().empty()) return utf8_of(document.file().filename());
    return document.desc().name.empty() ? "the untitled effect" : document.desc().name;
}

// "Gas ring" as "gas_ring.json".
fs::path file_name_for(std::string name) {
    for (char& letter : name) {
        const auto byte = static_cast<unsigned char>(letter);
        if (byte < 0x80) letter = std::isalnum(byte) ? static_cast<char>(std::tolower(byte)) : '_';
    }
    return path_from_utf8((name.empty() ? "effect" : name) + ".json");
}

} // namespace

bool FileActions::attempt(const std::string& failure, const Next& act) {
    try {
        act();
        return true;
    } catch (const std::runtime_error& error) {
        workspace_.messages.prompts.push_back({failure, error.what(), {{"OK", {}}}});
        return false;
    }
}

void FileActions::load(const fs::path& file, const std::vector<std::string>& overrides) {
    if (is_foreign_effect(file)) return import(file);
    Document document(read_or_throw(file, {}), file);
    if (!overrides.empty()) document.edit(read_or_throw(file, overrides));
    workspace_.open(std::move(document));
    workspace_.settings.add_recent(file);
}

void FileActions::load_copy(const fs::path& file, const std::vector<std::string>& overrides) {
    workspace_.open(Document(read_or_throw(file, overrides), {}, file.parent_path()));
}

void FileActions::import(const fs::path& file) {
    const Imported imported = import_file(file);
    import_sources_ = std::make_unique<ProtectedInputs>();
    imported.protect_sources(*import_sources_);
    workspace_.open(Document(imported.desc, {}, file.parent_path()));
    workspace_.settings.add_recent(file);
    workspace_.messages.tell("Imported " + utf8_of(file.filename()) + ". Saving writes a new preset.");
    if (imported.warnings.empty()) return;
    std::string notes;
    for (const std::string& warning : imported.warnings) notes += (notes.empty() ? "• " : "\n• ") + warning;
    workspace_.messages.prompts.push_back({"Imported, with these differences", notes, {{"OK", {}}}});
}

fs::path FileActions::usual_folder() const {
    if (!workspace_.document.file().empty()) return workspace_.document.folder();
    std::error_code ignored;
    for (const fs::path& file : workspace_.settings.recent)
        if (fs::is_directory(file.parent_path(), ignored)) return file.parent_path();
    return fs::current_path(ignored);
}

void FileActions::confirm_discard(const Next& next) {
    if (!workspace_.document.modified()) return next();
    workspace_.messages.prompts.push_back(
        {"Save the changes to " + title_of(workspace_.document) + "?",
         "They are lost unless you save them.",
         {{"Save", [this, next] { save(next); }}, {"Don't save", next}, {"Cancel", {}}}});
}

void FileActions::new_document() {
    confirm_discard([this] { workspace_.open(Document(new_effect())); });
}

void FileActions::choose_and_open() {
    std::vector<std::string> extensions = importer_extensions();
    extensions.insert(extensions.begin(), ".json");
    workspace_.messages.file_request = {"Open a preset, or import an effect", usual_folder(), std::move(extensions),
                                        false, [this](const fs::path& file) { open(file); }};
}

void FileActions::open(const fs::path& file) {
    confirm_discard([this, file] { attempt("Cannot open " + utf8_of(file.filename()), [&] { load(file); }); });
}

void FileActions::open_copy(const fs::path& file) {
    confirm_discard([this, file] { attempt("Cannot open " + utf8_of(file.filename()), [&] { load_copy(file); }); });
}

void FileActions::revert() { workspace_.draft = workspace_.document.saved(); }

void FileActions::take_dropped(const fs::path& file) {
    if (!take_dropped_asset(workspace_, file)) open(file);
}

void FileActions::save(const Next& next) {
    if (workspace_.document.file().empty()) save_as(next);
    else save_to(workspace_.document.file(), next);
}

void FileActions::save_as(const Next& next) {
    const Document& document = workspace_.document;
    const fs::path suggested =
        document.file().empty() ? usual_folder() / file_name_for(document.desc().name) : document.file();
    workspace_.messages.file_request = {
        "Save as", suggested, {".json"}, true, [this, next](const fs::path& file) { save_to(file, next); }};
}

void FileActions::save_to(const fs::path& file, const Next& next) {
    const auto write = [this, file, next] {
        if (!attempt("Not saved", [&] { workspace_.document.save(file); })) {
            Prompt& failure = workspace_.messages.prompts.back();
            failure.message += "\n\nThe old file is unchanged, and your edits are still here.";
            failure.answers = {{"Save as…", [this, next] { save_as(next); }}, {"Cancel", {}}};
            return;
        }
        workspace_.draft = workspace_.document.desc();
        drop_recovery_copy();
        workspace_.settings.add_recent(file);
        workspace_.messages.tell(runs_in_browser ? "Downloaded " + utf8_of(file.filename()) : "Saved " + utf8_of(file));
        if (next) next();
    };
    const std::string warning = workspace_.document.overwrite_warning(file);
    if (warning.empty()) return write();
    workspace_.messages.prompts.push_back(
        {"Save over " + utf8_of(file.filename()) + "?",
         warning,
         {{"Save as…", [this, next] { save_as(next); }}, {"Save anyway", write}, {"Cancel", {}}}});
}

void FileActions::offer_recovery() {
    const std::shared_ptr<RecoveryCopy> copy = RecoveryCopy::find_abandoned(recovery_folder());
    const std::optional<Document> found = copy ? copy->restore() : std::nullopt;
    if (!found) return;
    const auto recover = [this, copy, document = *found] {
        workspace_.open(document);
        drop_recovery_copy();
        recovery_ = copy;
    };
    const auto discard = [this, copy] {
        copy->discard();
        offer_recovery();
    };
    workspace_.messages.prompts.push_back({"Recover unsaved work?",
                                           "Hibana ended before the changes to " + title_of(*found) + " were saved.",
                                           {{"Recover", recover}, {"Discard", discard}, {"Not now", {}}}});
}

bool FileActions::follow_disk() {
    Document& document = workspace_.document;
    const DiskChange change = document.check_disk();
    const std::string name = title_of(document);
    if (change == DiskChange::reloaded) workspace_.messages.tell("Reloaded " + name + ", which has changed on disk.");
    if (change == DiskChange::removed)
        workspace_.messages.warn(name + " is no longer on disk. Save to write it again.");
    const auto is_clash = [](const Prompt& prompt) { return prompt.title == clash_title; };
    if (change == DiskChange::clash &&
        std::none_of(workspace_.messages.prompts.begin(), workspace_.messages.prompts.end(), is_clash))
        workspace_.messages.prompts.push_back(
            {std::string(clash_title),
             "Another program has changed " + name +
                 ", and you have unsaved edits. If you reload, Undo brings them back.",
             {{"Keep mine", {}}, {"Reload", [this] { revert(); }}}});
    if (change == DiskChange::reloaded) {
        workspace_.draft = document.desc();
        workspace_.commit();
    }
    return change != DiskChange::none;
}

bool FileActions::autosave() {
    const Document& document = workspace_.document;
    const std::pair state{workspace_.documents_opened(), document.revision()};
    if (!document.modified()) drop_recovery_copy();
    if (!document.modified() || (recovery_ && kept_ == state) || std::chrono::steady_clock::now() < next_autosave_)
        return false;
    try {
        if (!recovery_) recovery_ = std::make_shared<RecoveryCopy>(recovery_folder());
        recovery_->keep(document);
        kept_ = state;
        next_autosave_ = milliseconds_from_now(autosave_milliseconds);
        return false;
    } catch (const std::runtime_error& error) {
        workspace_.messages.warn(std::string("Autosave has failed: ") + error.what());
        next_autosave_ = milliseconds_from_now(60 * autosave_milliseconds);
        return true;
    }
}

bool FileActions::poll() {
    const bool preset_changed = follow_disk();
    const bool textures_changed = workspace_.preview.check_textures();
    return autosave() || preset_changed || textures_changed;
}

void FileActions::drop_recovery_copy() {
    if (recovery_) recovery_->discard();
    recovery_.reset();
}

} // namespace hibana
