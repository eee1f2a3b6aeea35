#pragma once

#include <cstddef>
#include <vector>

// Two-sided p-values.

namespace tailscope {

/// The exact binomial form of McNemar's test.
double exactMcNemar(std::size_t fixed, std::size_t broken);

/// How often giving each difference a random sign makes their sum at least as far from 0. Exact up
/// to 16 differences that are not 0, and from 20,000 seeded draws beyond.
double signFlipTest(std::vector<double> differences);

/// Holm's correction for making all these tests at once.
std::vector<double> holm(const std::vector<double>& pValues);

}  // namespace tailscope
