// reference_fetch NAME: fetches a model. Prints the bytes that were still to come, then its folder.

#include <iostream>

#include "core/hub/models.h"

int main(int count, char** arguments) {
    try {
        if (count != 2) throw tailscope::InputError("Usage: reference_fetch NAME");
        std::cout << tailscope::bytesToFetch(arguments[1]).value_or(-1) << '\n';
        std::cout << tailscope::fetchModel(arguments[1]).string() << '\n';
    } catch (const std::exception& error) {
        std::cerr << "error: " << error.what() << '\n';
        return 2;
    }
}
