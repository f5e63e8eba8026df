//! The library calls in a function that loop over their data, where no pass can be counted.

use tiny_sort::stable::sort;

use super::choice::Survey;
use super::definition::Definition;

const LOOPING: &str = "accumulate addAll arraycopy clone concat contains copy copyOf \
    copyOfRange copy_from_slice count deepcopy erase extend extend_from_slice fill find includes index indexOf inplace_merge insert \
    join lastIndexOf list max_element memcpy memmove memset merge min_element partition remove \
    repeat replace reverse reversed shift slice sort sorted splice split stable_sort strcat strcmp \
    strcpy strlen substr substring sort_unstable sum toCharArray to_vec tuple unshift";

/// `definitions` are a function and its helpers.
pub(super) fn uncounted<'a>(
    survey: &Survey,
    definitions: impl Iterator<Item = &'a Definition>,
) -> Vec<String> {
    let mut found = Vec::new();
    for Definition { mentions, scope, .. } in definitions {
        let is_own = |name: &str| {
            let mut variables = scope.assignments.iter().chain(&survey.top_level.assignments);
            variables.any(|it| it.name == name)
                || survey.definitions.iter().any(|it| it.name == name)
        };
        let names = mentions.iter().map(|mention| mention.name.as_str());
        let looping =
            names.filter(|name| LOOPING.split(' ').any(|it| it == *name) && !is_own(name));
        found.extend(looping.map(|name| format!("{name}()")));
        found.extend(scope.slices.then(|| "a[i:j]".to_owned()));
        found.extend(scope.searches.then(|| "x in a".to_owned()));
    }
    sort(&mut found);
    found.dedup();
    found
}
