#include "tests/support/packing.h"

#include <memory>

#include <archive.h>
#include <archive_entry.h>

namespace tailscope::test {
namespace {

using Writer = std::unique_ptr<archive, int (*)(archive*)>;

std::string pack(const Writer& writer,
                 const std::vector<std::pair<std::string, std::string>>& files) {
    std::string packed;
    const auto append = [](archive*, void* to, const void* bytes, std::size_t size) {
        static_cast<std::string*>(to)->append(static_cast<const char*>(bytes), size);
        return static_cast<la_ssize_t>(size);
    };
    archive_write_set_bytes_in_last_block(writer.get(), 1);
    archive_write_open(writer.get(), &packed, nullptr, append, nullptr);
    for (const auto& [name, bytes] : files) {
        archive_entry* entry = archive_entry_new();
        archive_entry_set_pathname(entry, name.c_str());
        archive_entry_set_filetype(entry, AE_IFREG);
        archive_entry_set_size(entry, std::ssize(bytes));
        archive_write_header(writer.get(), entry);
        archive_write_data(writer.get(), bytes.data(), bytes.size());
        archive_entry_free(entry);
    }
    archive_write_close(writer.get());
    return packed;
}

}  // namespace

std::string zipped(const std::vector<std::pair<std::string, std::string>>& files,
                   const std::string& password) {
    const Writer writer(archive_write_new(), archive_write_free);
    archive_write_set_format_zip(writer.get());
    if (!password.empty()) {
        archive_write_set_options(writer.get(), "zip:encryption=zipcrypt");
        archive_write_set_passphrase(writer.get(), password.c_str());
    }
    return pack(writer, files);
}

std::string gzipped(std::string_view bytes) {
    const Writer writer(archive_write_new(), archive_write_free);
    archive_write_set_format_raw(writer.get());
    archive_write_add_filter_gzip(writer.get());
    return pack(writer, {{"data", std::string(bytes)}});
}

}  // namespace tailscope::test
