#include "core/io/table/xml.h"

#include <expat.h>

#include "core/base/error.h"
#include "core/io/limits.h"

namespace tailscope {
namespace {

std::string_view localName(std::string_view name) {
    return name.substr(name.find(':') + 1);
}

}  // namespace

XmlReader::XmlReader(std::filesystem::path path, std::string_view bytes, Handlers handlers)
    : path_(std::move(path)),
      rest_(bytes),
      handlers_(std::move(handlers)),
      parser_(XML_ParserCreate(nullptr), XML_ParserFree) {
    XML_SetUserData(parser_.get(), this);
    XML_SetStartElementHandler(parser_.get(), [](void* data, const char* name, const char** pairs) {
        auto& self = *static_cast<XmlReader*>(data);
        self.guard([&] {
            ++self.depth_;
            if (self.depth_ > limits::nesting) {
                self.refuse("it is nested more than " + std::to_string(limits::nesting) + " deep");
            }
            if (!self.handlers_.open) return;
            self.handlers_.open(localName(name),
                                [pairs](std::string_view wanted) -> std::string_view {
                                    for (const char** pair = pairs; *pair != nullptr; pair += 2) {
                                        if (localName(pair[0]) == wanted) return pair[1];
                                    }
                                    return {};
                                });
        });
    });
    XML_SetEndElementHandler(parser_.get(), [](void* data, const char* name) {
        auto& self = *static_cast<XmlReader*>(data);
        --self.depth_;
        if (self.handlers_.close) self.guard([&] { self.handlers_.close(localName(name)); });
    });
    XML_SetCharacterDataHandler(parser_.get(), [](void* data, const char* start, int size) {
        auto& self = *static_cast<XmlReader*>(data);
        const std::string_view text(start, size);
        if (self.handlers_.text) self.guard([&] { self.handlers_.text(text); });
    });
    XML_SetStartDoctypeDeclHandler(
        parser_.get(), [](void* data, const char*, const char*, const char*, int) {
            auto& self = *static_cast<XmlReader*>(data);
            self.guard([&] { self.refuse("it declares a document type"); });
        });
}

bool XmlReader::advance() {
    if (ended_) return false;
    const std::string_view block = rest_.substr(0, 1 << 14);
    rest_.remove_prefix(block.size());
    ended_ = rest_.empty();
    const auto status =
        XML_Parse(parser_.get(), block.data(), static_cast<int>(block.size()), ended_ ? 1 : 0);
    if (failure_) std::rethrow_exception(failure_);
    if (status != XML_STATUS_OK) refuse(XML_ErrorString(XML_GetErrorCode(parser_.get())));
    return true;
}

/// An exception may not pass through expat, which is C.
void XmlReader::guard(const std::function<void()>& handler) {
    if (failure_) return;
    try {
        handler();
    } catch (...) {
        failure_ = std::current_exception();
        XML_StopParser(parser_.get(), XML_FALSE);
    }
}

void XmlReader::refuse(const std::string& fault) const {
    throw InputError(path_, XML_GetCurrentLineNumber(parser_.get()),
                     "this part of the workbook is damaged: " + fault +
                         ". Save it again, or save the sheet as CSV.");
}

}  // namespace tailscope
