#include "core/hub/endpoint.h"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <fmt/format.h>

#include "core/base/stopwatch.h"
#include "core/hub/transfer.h"
#include "core/text/unicode.h"

namespace tailscope {
namespace {

constexpr std::size_t longestReply = 10'000'000;

std::string percentEncoded(const std::string& text) {
    const std::unique_ptr<char, void (*)(void*)> encoded(curl_easy_escape(nullptr, text.c_str(), 0),
                                                         curl_free);
    return encoded.get();
}

std::chrono::milliseconds inMilliseconds(double seconds) {
    return std::chrono::milliseconds(std::llround(1000 * seconds));
}

}  // namespace

std::string Endpoint::quote(std::string text) const {
    for (const std::string& secret : {key, percentEncoded(key)}) {
        for (std::size_t at = 0;
             !secret.empty() && (at = text.find(secret, at)) != std::string::npos; at += 3)
            text.replace(at, secret.size(), "***");
    }
    text.resize(std::min<std::size_t>(text.size(), 400));
    text.resize(firstInvalidUtf8(text).value_or(text.size()));
    std::ranges::replace_if(text, [](unsigned char byte) { return byte < ' '; }, ' ');
    return std::string(trimmed(text));
}

Endpoint::Reply Endpoint::ask(const std::string& body, const Task& task) const {
    Request request{.url = url,
                    .silence = std::chrono::ceil<std::chrono::seconds>(inMilliseconds(timeout)),
                    .token = keyGoesInQuery ? "" : key,
                    .limit = inMilliseconds(timeout),
                    .body = body};
    if (keyGoesInQuery)
        request.url +=
            (url.find('?') == std::string::npos ? "?token=" : "&token=") + percentEncoded(key);
    for (int attempt = 0, unanswered = 0;; ++attempt) {
        const Stopwatch watch;
        std::string received;
        Transfer transfer(request);
        const bool isWhole = transfer.run([&task] { task.throwIfStopped(); },
                                          [&](std::string_view part) {
                                              if ((received += part).size() > longestReply)
                                                  throw Error(url + " sent a reply of over 10 MB.");
                                          });
        const long status = transfer.status();
        if (isWhole && status / 100 == 2) return {std::move(received), watch.seconds()};

        const std::string problem =
            isWhole ? fmt::format("{} answered {}: {}", url, status,
                                  received.empty() ? "(no text)" : quote(received))
                    : fmt::format("{} gave no answer: {}.", url, quote(transfer.cause()));
        if (status == 401 || status == 403) throw Unauthorised(problem);
        const bool mayPass = isWhole ? status >= 500 || status == 429 || status == 408
                                     : transfer.isRetryable() && ++unanswered < 2;
        if (!mayPass || attempt == retries) throw Error(problem);
        const auto asked = transfer.numericHeader("Retry-After");
        pause(inMilliseconds(
                  std::min(60.0, asked ? static_cast<double>(*asked) : std::ldexp(0.5, attempt))),
              task);
    }
}

}  // namespace tailscope
