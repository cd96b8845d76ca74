#pragma once

// Exponentials and logarithms that give the same bits on every machine.
//
// The C library's exp(), log() and pow() are not correctly rounded, so their last bit differs from
// one library to the next, and a game that truncated such a result could go on differently. These
// use only the operations whose results IEEE 754 defines exactly.

namespace civrules {

/// 2 to the power of `x`. The result is exact if `x` is a whole number.
double portable_exp2(double x);
/// e to the power of `x`.
double portable_exp(double x);
/// The natural logarithm of `x`, which must be positive.
double portable_log(double x);

}  // namespace civrules
