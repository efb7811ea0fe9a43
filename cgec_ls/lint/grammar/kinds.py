"""The kinds of error that the models find."""

from ..lint import Kind
from ..wording import Wording

SPELLING = ("de", "same-sound", "same-shape", "pronoun")
MODEL_KINDS = (
    Kind(
        "de",
        Wording("的, 地 or 得", "的、地、得"),
        Wording(
            "的 comes before a noun (我的书), 地 before a verb (慢慢地走), and 得 before a complement (跑得快).",
            "“的”在名词前（我的书），“地”在动词前（慢慢地走），“得”在补语前（跑得快）。",
        ),
        wrong="他跑的很快。",
        right="他跑得很快。",
    ),
    Kind(
        "measure-word",
        Wording("Measure word", "量词"),
        Wording(
            "Between a number, 这 or 那 and a noun stands that noun's own measure word: 一本书, 这条路.",
            "数词或“这、那”与名词之间，要用与该名词搭配的量词：一本书、这条路。",
        ),
        wrong="我买了一个书。",
        right="我买了一本书。",
    ),
    Kind(
        "aspect",
        Wording("了, 着 or 过", "了、着、过"),
        Wording(
            "了 marks a finished act or a change, 着 a lasting state, and 过 a past experience.",
            "“了”表示完成或变化，“着”表示持续，“过”表示曾经经历。",
        ),
        wrong="我去了过北京。",
        right="我去过北京。",
    ),
    Kind(
        "negation",
        Wording("不 or 没", "不、没"),
        Wording(
            "没 says that something did not happen, and negates 有; 不 negates habits, wishes and qualities.",
            "“没”否定已经发生的事和“有”，“不”否定习惯、意愿和性质。",
        ),
        wrong="我不有时间。",
        right="我没有时间。",
    ),
    Kind(
        "same-sound",
        Wording("Same-sound slip", "音近别字"),
        Wording(
            "The characters sound alike, so an input method offers both; their meanings differ.",
            "两字读音相同或相近，输入时容易选错，但意思不同。",
        ),
        wrong="我以经到了。",
        right="我已经到了。",
    ),
    Kind(
        "same-shape",
        Wording("Same-shape slip", "形近别字"),
        Wording("The characters look alike, but their meanings differ.", "两字字形相近，但意思不同。"),
        wrong="我自已去。",
        right="我自己去。",
    ),
    Kind(
        "repeated-word",
        Wording("Repeated word", "字词重复"),
        Wording("The same word stands twice in a row, where once is enough.", "同一字词连写了两遍，保留一个即可。"),
        wrong="我们我们明天去北京。",
        right="我们明天去北京。",
    ),
    Kind(
        "adverbial-order",
        Wording("Adverbial order", "状语位置"),
        Wording(
            "Time, place and manner come before the verb: 我明天在家休息.",
            "表示时间、地点、方式的状语放在动词前：我明天在家休息。",
        ),
        wrong="我学习在学校。",
        right="我在学校学习。",
    ),
    Kind(
        "pronoun",
        Wording("Pronoun", "人称代词"),
        Wording(
            "他 is a man or anyone, 她 a woman, and 它 an animal or a thing.",
            "“他”指男性或泛指，“她”指女性，“它”指动物或事物。",
        ),
        wrong="妈妈说他累了。",
        right="妈妈说她累了。",
    ),
    Kind(
        "punctuation",
        Wording("Punctuation", "标点"),
        Wording(
            "A comma parts clauses, 、 parts the items of a list, and 。 ends a statement.",
            "逗号分隔分句，顿号分隔并列的词语，句号结束陈述。",
        ),
        wrong="天黑了、我们回家吧。",
        right="天黑了，我们回家吧。",
    ),
    Kind(
        "redundant",
        Wording("Redundant word", "成分多余"),
        Wording("The sentence says the same without this word.", "去掉这个词，句子的意思不变。"),
        wrong="我是很高兴。",
        right="我很高兴。",
    ),
    Kind(
        "missing",
        Wording("Missing word", "成分缺失"),
        Wording("The sentence, or a word in it, is not whole as it stands.", "句子或其中的词语不完整。"),
        wrong="他学生。",
        right="他是学生。",
    ),
    Kind(
        "word-choice",
        Wording("Word choice", "用词不当"),
        Wording("Another word is usual with these neighbours.", "在这个搭配中通常用别的词。"),
        wrong="我知道他的妹妹三年了。",
        right="我认识他的妹妹三年了。",
    ),
    Kind(
        "word-order",
        Wording("Word order", "语序不当"),
        Wording("The words are right, but usually stand in another order.", "用词无误，但顺序通常不是这样。"),
        wrong="我买了书一本。",
        right="我买了一本书。",
    ),
)
