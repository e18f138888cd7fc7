//! Lua's standard library, without `io` and `os`.

mod base;
mod collector;
mod control;
mod coroutine;
mod debug;
mod load;
pub(crate) mod math;
mod package;
mod string;
mod table;
mod utf8;
mod work;

use crate::Library;

/// The libraries that every VM has.
pub static STANDARD: &[&Library] = &[
    &base::natives::LIBRARY,
    &control::natives::LIBRARY,
    &collector::natives::LIBRARY,
    &load::natives::LIBRARY,
    &package::globals::LIBRARY,
    &math::rounding::LIBRARY,
    &math::functions::LIBRARY,
    &math::chance::LIBRARY,
    &string::natives::LIBRARY,
    &string::format::natives::LIBRARY,
    &string::search::natives::LIBRARY,
    &string::gsub::natives::LIBRARY,
    &string::pack::natives::LIBRARY,
    &table::edit::natives::LIBRARY,
    &table::gather::natives::LIBRARY,
    &table::sort::natives::LIBRARY,
    &utf8::natives::LIBRARY,
    &coroutine::natives::LIBRARY,
    &package::natives::LIBRARY,
    &debug::natives::LIBRARY,
];
