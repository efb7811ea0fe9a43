"""The right encoding or a message, and a fix that changes no other byte."""

import random

import pytest
from conftest import write

from cgec_ls.errors import CheckError, ForeignEncodingError
from cgec_ls.files.charsets import charset_named
from cgec_ls.files.decoding import decode
from cgec_ls.text.edits import Edit, apply_edits

SIMPLIFIED = [
    "我以经到了。",
    "这个函数返回列表的长度。",
    "请先保存文件，再关闭窗口。",
    "明天下午三点在会议室见面。",
    "他觉得价格太贵了。",
]
TRADITIONAL = [
    "我以經到了。",
    "這個函式傳回串列的長度。",
    "請先儲存檔案，再關閉視窗。",
    "明天下午三點在會議室見面。",
    "他覺得價格太貴了。",
]
RARE = "这些字很少见：犇、骉、羴、鱻、猋、麤、龘、靐。"
CODE = "total += count(items, 2);\n" * 1000


def saved(text, codec):
    """As Windows does, whose GBK has a euro sign that Python's lacks."""
    return b"\x80".join(part.encode(codec) for part in text.split("€")) if codec == "gbk" else text.encode(codec)


@pytest.mark.parametrize(
    "frame", ["{}", "{}\r\n5€\r\n", "€{}", "{}是／否～￥", CODE + "// {}\n", '<meta charset="latin1">{}'], ids=len
)
def test_every_chinese_encoding_is_read_right(frame):
    cases = [(s, c) for s in SIMPLIFIED for c in ("utf-8", "utf-8-sig", "utf-16", "utf-32", "gbk", "gb18030")]
    for sentence, codec in cases + [(sentence, "cp950") for sentence in TRADITIONAL]:
        assert decode(saved(text := frame.format(sentence), codec)).text == text, codec


def test_hong_kong_characters_are_read():
    text = "①這裏的𨋢壞了，請大家先走樓梯上去。"
    assert decode(text.encode("big5hkscs")).text == text


def test_utf8_with_a_stray_byte_is_never_read_as_something_else():
    for sentence in SIMPLIFIED + TRADITIONAL:
        data = f"{sentence}\n".encode()
        for at in range(len(data)):
            for byte in b"\x80\x92\xa0\xa9\xe9\xff":
                with pytest.raises(CheckError, match="--encoding") as refusal:
                    decode(data[:at] + bytes([byte]) + data[at:])
                assert refusal.type is not ForeignEncodingError


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("\n".join(SIMPLIFIED).encode()[:-1], "in doubt: it is damaged"),
        ("".join(SIMPLIFIED * 9).encode("gbk") + f"\n{SIMPLIFIED[0]}".encode(), "in doubt: it is damaged"),
        ("".join(SIMPLIFIED).encode("gbk") + b"\xb5\n", "in doubt"),
        (RARE.encode("gbk"), "in doubt"),
        ("我以经到了。\n".encode("utf-16-le"), "UTF-16 with no byte order mark"),
        ("\ufeff我以经到了。".encode("utf-16-le")[:-1], "not valid UTF-16LE"),
    ],
    ids=["cut", "mixed", "damaged", "rare", "unmarked", "cut-utf-16"],
)
def test_doubt_is_told(data, cause):
    with pytest.raises(CheckError, match=f"{cause}.*--encoding"):
        decode(data)


def test_the_option_settles_doubt_and_spares_the_utf8_files_beside(command, project):
    text = f"{RARE}\n\n我以经到了。"
    codecs = ("gbk", "utf-8", "utf-16")
    write(project, {f"{codec}.md": text.encode(codec) for codec in codecs})
    assert "gbk.md: its encoding is in doubt" in command("check", ".")[2]
    assert "fixed: 3" in command("check", "--fix", "--encoding", "GB2312", ".")[2]
    for codec in codecs:
        assert (project / f"{codec}.md").read_bytes() == text.replace("以", "已").encode(codec)


def test_the_option_reads_gbk_that_is_also_utf8_and_utf16_with_no_mark():
    assert decode("谢谢".encode("gbk"), charset_named("gbk")).text == "谢谢"
    assert decode("It’s fine.".encode(), charset_named("gbk")).text == "It’s fine."
    assert decode("到了。\n".encode("utf-16-be"), charset_named("utf-16-be")).text == "到了。\n"


@pytest.mark.parametrize(
    ("codec", "mark", "spellings"),
    [
        (
            "cp950",
            b"",
            [b"\xa1\xfe", b"\xa2\x41", b"\xa2\xcc", b"\xa4\x51", b"\xa3\xe1", b"\xa1\xe3", b"\xf9\xfa", b"a"],
        ),
        ("gbk", b"", [b"\x80", b"\xa2\xe3", b"\x94\x39\xfc\x36", b"\xce\xd2", b"a", b"\r"]),
        ("utf-8", b"\xef\xbb\xbf", [c.encode() for c in "a€😀\ufeff"]),
        ("utf-16-be", b"\xfe\xff", [c.encode("utf-16-be") for c in "a上😀"]),
    ],
)
def test_an_edit_keeps_every_other_byte(codec, mark, spellings):
    chance = random.Random(0)
    for _ in range(200):
        units = chance.choices(spellings, k=12)
        ends = sorted(chance.sample(range(13), 4))
        edits = [Edit(ends[0], ends[1], "已"), Edit(ends[2], chance.choice(ends[2:]), chance.choice(["", "的了"]))]
        file = decode(mark + b"".join(units), charset_named(codec))
        for start, end, new in reversed(edits):
            units[start:end] = [new.encode(codec)]
        assert file.edited(edits) == mark + b"".join(units)
        assert decode(file.edited(edits), file.charset).text == apply_edits(file.text, edits)


def test_an_edit_that_the_encoding_cannot_hold_is_refused():
    with pytest.raises(CheckError, match="cannot be written in Big5"):
        decode(TRADITIONAL[1].encode("cp950")).edited([Edit(0, 1, "这")])
