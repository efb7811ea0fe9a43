"""Plain text as a new Word document, with a paragraph for each line."""

import re
from typing import BinaryIO
from xml.sax.saxutils import escape

from ..text.lines import LINE_END
from .package import zipped
from .word import TRANSITIONAL

_SCHEMAS = "http://schemas.openxmlformats.org"
WORD_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.{}+xml"
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_TYPES = f"""<Types xmlns="{_SCHEMAS}/package/2006/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Override PartName="/word/document.xml" ContentType="{WORD_TYPE.format("document.main")}"/>
<Override PartName="/word/styles.xml" ContentType="{WORD_TYPE.format("styles")}"/>
<Override PartName="/word/settings.xml" ContentType="{WORD_TYPE.format("settings")}"/>
</Types>"""
# 12 points, with room between the lines for a pen. The hint on each run gives “ ” and …… their Chinese forms.
_STYLES = f"""<w:styles xmlns:w="{TRANSITIONAL}"><w:docDefaults>
<w:rPrDefault><w:rPr>
<w:rFonts w:ascii="Times New Roman" w:hAnsi="Times New Roman" w:eastAsia="SimSun"/>
<w:sz w:val="24"/><w:lang w:eastAsia="zh-CN"/>
</w:rPr></w:rPrDefault>
<w:pPrDefault><w:pPr><w:spacing w:line="360" w:lineRule="auto"/></w:pPr></w:pPrDefault>
</w:docDefaults></w:styles>"""
_RUN = '<w:r><w:rPr><w:rFonts w:hint="eastAsia"/></w:rPr>{}</w:r>'
# Without this, Word opens it in Compatibility Mode.
_SETTINGS = f"""<w:settings xmlns:w="{TRANSITIONAL}"><w:compat>
<w:compatSetting w:name="compatibilityMode" w:uri="http://schemas.microsoft.com/office/word" w:val="15"/>
</w:compat></w:settings>"""
_A4 = """<w:sectPr><w:pgSz w:w="11906" w:h="16838"/>
<w:pgMar w:top="1440" w:right="1440" w:bottom="1440" w:left="1440" w:header="720" w:footer="720" w:gutter="0"/>
</w:sectPr>"""


def storable(text: str) -> str:
    """Of the same length, without the characters that XML cannot hold."""
    return _NOT_XML.sub("\ufffd", text)


def new_document(text: str) -> BinaryIO:
    body = "".join(map(_paragraph, LINE_END.split(storable(text))))
    return zipped(
        {
            "[Content_Types].xml": _TYPES,
            "_rels/.rels": _links(officeDocument="word/document.xml"),
            "word/document.xml": f'<w:document xmlns:w="{TRANSITIONAL}"><w:body>{body}{_A4}</w:body></w:document>',
            "word/_rels/document.xml.rels": _links(styles="styles.xml", settings="settings.xml"),
            "word/styles.xml": _STYLES,
            "word/settings.xml": _SETTINGS,
        }
    )


def _paragraph(line: str) -> str:
    texts = (part and f'<w:t xml:space="preserve">{escape(part)}</w:t>' for part in line.split("\t"))
    return f"<w:p>{line and _RUN.format('<w:tab/>'.join(texts))}</w:p>"


def _links(**targets: str) -> str:
    links = (
        f'<Relationship Id="rId{n}" Type="{_SCHEMAS}/officeDocument/2006/relationships/{kind}" Target="{target}"/>'
        for n, (kind, target) in enumerate(targets.items(), 1)
    )
    return f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">{"".join(links)}</Relationships>'
