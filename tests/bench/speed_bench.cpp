// Tailscope's side of speed.sh, for what the command line does not time. Prints one rate.
//   speed_bench gemm THREADS | predict|latency THREADS WEIGHTS TEXTS PRECISION

#include <fstream>
#include <iostream>

#include "core/base/stopwatch.h"
#include "core/learn/nlu/predictor.h"
#include "core/learn/nn/tensor/products.h"

namespace tailscope {
namespace {

/// Operations a second: the best of our product and LibTorch's, on sizes that suit them.
double bestProductRate() {
    double best = 0;
    for (const std::int64_t size : {768, 1536}) {
        const Tensor matrix = at::arange(size * size).sin().view({size, size});
        for (int trial = 0; trial < 16; ++trial) {
            const Stopwatch watch;
            std::ignore = trial % 2 == 0 ? product(matrix, matrix) : matrix.mm(matrix);
            best = std::max(best, 2 * std::pow(size, 3) / watch.seconds());
        }
    }
    return best;
}

double rateOf(const std::vector<std::string>& arguments) {
    const int threads = std::stoi(arguments.at(1));
    useThreads(threads);
    keepFreedMemory();
    if (arguments[0] == "gemm") return bestProductRate();
    const Predictor predictor(arguments.at(2), threads, {},
                              arguments.at(4) == "int8" ? Precision::Int8 : Precision::Fp32);
    std::vector<std::string> texts;
    std::ifstream lines(arguments.at(3));
    for (std::string text; std::getline(lines, text);) texts.push_back(text);
    std::ignore = predictor.read({texts.begin(), texts.begin() + 64});
    if (arguments[0] == "predict") {
        const Stopwatch watch;
        const auto count = static_cast<double>(predictor.read(texts).size());
        return count / watch.seconds();
    }
    std::vector<double> times;
    times.reserve(texts.size());
    for (const std::string& text : texts) {
        const Stopwatch watch;
        std::ignore = predictor.read({text});
        times.push_back(watch.seconds());
    }
    std::ranges::sort(times);
    return 1 / times[times.size() / 2];
}

}  // namespace
}  // namespace tailscope

int main(int count, char** words) {
    std::cout << tailscope::rateOf({words + 1, words + count}) << '\n';
}
