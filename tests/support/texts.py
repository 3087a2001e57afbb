"""Text that is hard to quote, for property tests."""

from hypothesis import strategies as st

AWKWARD = [*"'\"\\$`!#*?;&|<>(){}[]:,=~% \t\r\n\x85’模", "$(id)", "${HOME}", "null", "010", "- "]
texts = st.lists(st.sampled_from(AWKWARD) | st.characters(codec="utf-8", exclude_characters="\0"), max_size=12).map(
    "".join
)
