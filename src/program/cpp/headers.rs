//! The headers that a snippet takes for granted.

use rustc_hash::FxHashSet;

use crate::program::c::scan::outer_words;
use crate::program::source::{has_word, words};

/// Each header with the names in `std` that call for it.
const STANDARD: [(&str, &str); 23] = [
    ("iostream", "cout cin cerr endl flush ios ios_base ostream istream fixed boolalpha"),
    ("iomanip", "setw setfill setprecision"),
    ("sstream", "stringstream ostringstream istringstream"),
    ("string", "string to_string stoi stol stoll stod getline"),
    ("string_view", "string_view"),
    ("vector", "vector"),
    ("array", "array"),
    ("deque", "deque"),
    ("list", "list"),
    ("stack", "stack"),
    ("queue", "queue priority_queue"),
    ("map", "map multimap"),
    ("set", "set multiset"),
    ("unordered_map", "unordered_map"),
    ("unordered_set", "unordered_set"),
    ("bitset", "bitset"),
    ("tuple", "tuple make_tuple tie get pair make_pair swap move"),
    ("functional", "function greater less ref"),
    ("memory", "unique_ptr shared_ptr make_unique make_shared"),
    ("numeric", "accumulate iota gcd lcm"),
    ("limits", "numeric_limits"),
    ("stdexcept", "exception runtime_error invalid_argument out_of_range"),
    (
        "algorithm",
        "min max sort stable_sort reverse find count fill copy unique begin end min_element max_element \
         lower_bound upper_bound binary_search next_permutation",
    ),
];
const FROM_C: [(&str, &str); 8] = [
    ("cassert", "assert"),
    ("cstdint", "int32_t int64_t uint32_t uint64_t INT32_MAX INT32_MIN"),
    ("cstdio", "printf scanf puts putchar getchar sprintf NULL size_t"),
    ("cstdlib", "abs exit atoi malloc calloc free rand"),
    ("cstring", "memset memcpy strlen strcmp strcpy"),
    ("cmath", "pow sqrt floor ceil fabs log log2"),
    ("cctype", "isdigit isalpha isalnum tolower toupper"),
    ("climits", "INT_MAX INT_MIN LONG_MAX LONG_MIN LLONG_MAX LLONG_MIN"),
];

/// `using namespace std` would clash with a global named `count`, so each name is brought in alone.
pub(super) fn headers_for(code: &str) -> String {
    let used: FxHashSet<&str> = words(code).map(|(_, word)| word).collect();
    let is_variable = |&(at, word): &(usize, &str)| {
        code[at + word.len()..].trim_start().starts_with(['=', ';', '[', ',', '{'])
    };
    let own: FxHashSet<&str> =
        outer_words(code).into_iter().filter(is_variable).map(|(_, word)| word).collect();
    let wanted = |names: &'static str| {
        names.split(' ').filter(|name| used.contains(name) && !own.contains(name))
    };
    let has_namespace = has_word(code, "using") && code.contains("namespace std");

    let mut lines = String::new();
    for (header, names) in STANDARD.iter().chain(&FROM_C) {
        if wanted(names).next().is_some() {
            lines += &format!("#include <{header}>\n");
        }
    }
    let names = STANDARD.iter().flat_map(|(_, names)| wanted(names)).filter(|_| !has_namespace);
    lines
        + "namespace std {}\n"
        + &names.map(|name| format!("using std::{name};\n")).collect::<String>()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_global_keeps_its_own_name() {
        let lines = headers_for("int count = 0; vector<int> f() { count++; }");
        assert_eq!(lines, "#include <vector>\nnamespace std {}\nusing std::vector;\n");
    }
}
