"""Text that is wrapped by terminal cells."""

from pdwizard.base.wrapping import wrapped


def test_wrapping_keeps_words_whole_and_punctuation_off_the_start():
    assert wrapped("检查主机，然后（可选）运行 --skip-checks。好", 8).split("\n") == [
        "检查主",
        "机，然后",
        "（可选）",
        "运行",
        "--skip-checks。",
        "好",
    ]
