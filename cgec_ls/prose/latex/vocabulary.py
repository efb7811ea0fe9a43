"""The macros and environments of LaTeX, ctex, Beamer and the usual thesis classes, and what their arguments hold.

A signature has a letter for each argument:

    *  a star                     -  no prose                  p  prose that goes on with the sentence
    [  an option                  b  a paragraph of its own    q  quoted words, or a key, in the sentence
    t  an option that is a title  h  a heading                 n  a note, after which the sentence goes on
"""

from typing import NamedTuple

from ..builder import Mark


class Macro(NamedTuple):
    signature: str
    counts_as: Mark


def _named(signatures: dict[str, str]) -> dict[str, str]:
    return {name: signature for signature, names in signatures.items() for name in names.split()}


_WITHIN_SENTENCE = {
    "": "bf it em rm sf sl sc bfseries mdseries itshape slshape scshape upshape rmfamily sffamily normalfont heiti "
    "kaishu songti fangsong lishu youyuan yahei hei kai song fs tiny scriptsize footnotesize small normalsize large "
    "Large LARGE huge Huge selectfont centering raggedright raggedleft noindent indent quad qquad hfill protect relax "
    "pause onslide xiaosi sihao xiaosan sanhao xiaoer erhao wuhao xiaowu",
    "p": "textbf textit textsl textsc textsf textrm textup textmd textnormal emph underline uline uuline uwave sout "
    "mbox fbox text alert hl structure only uncover visible invisible",
    "*[p": "CJKunderline CJKunderdot CJKunderwave CJKunderdblline CJKsout",
    "[[p": "makebox framebox",
    "[p": "hyperref",
    "[-p": "textcolor colorbox href hyperlink hypertarget scalebox raisebox rotatebox",
    "p-": "texorpdfstring ruby",
    "*q": "enquote textquote",
    "*[-": "label index color hspace zihao ziju linespread CJKfamily textsuperscript textsubscript phantom",
    "--": "fontsize setlength addtolength setcounter addtocounter",
    "*[[-": "cite citep upcite parencite footcite supercite autocite nocite",
    "[": "footnotemark",
    "[n": "footnote footnotetext marginpar thanks note todo",
}
_WORDS = {
    "*[[-": "ref eqref pageref autoref cref Cref nameref citet textcite citeauthor citeyear inlinecite onlinecite "
    "texttt includegraphics gls Gls ac si unit ce ensuremath",
    "[--": "SI qty",
}
_BREAKS = {
    "": "par newline newpage clearpage cleardoublepage maketitle titlepage tableofcontents hline toprule midrule "
    "bottomrule smallskip medskip bigskip vfill appendix frontmatter mainmatter backmatter and tabularnewline",
    "t": "item",
    "*th": "part chapter section subsection subsubsection paragraph subparagraph title subtitle frametitle "
    "framesubtitle ctitle author institute date keywords ckeywords",
    "*tb": "caption subcaption subfloat subfigure abstract cabstract centerline",
    "*[b[b": "bicaption",
    "*-tb": "captionof",
    "--h": "addcontentsline",
    "[-[-[b": "multicolumn multirow resizebox",
    "[[[-b": "parbox",
    "[b": "makecell thead shortstack frame",
    "bb": "alt",
    "*[-[": "documentclass usepackage RequirePackage input include includeonly bibliography bibliographystyle "
    "addbibresource graphicspath vspace cline column pagestyle thispagestyle usetheme usecolortheme ctexset hypersetup "
    "lstset tikzset geometry captionsetup setCJKmainfont setCJKsansfont setCJKmonofont setmainfont lstinputlisting "
    "verbatiminput VerbatimInput includepdf",
    "*[-[-[": "newtheorem inputminted setCJKfamilyfont lstdefinestyle lstdefinelanguage",
}
MACROS = {
    name: Macro(signature, mark)
    for mark, signatures in ((Mark.GAP, _WITHIN_SENTENCE), (Mark.OBJECT, _WORDS), (Mark.SPLIT, _BREAKS))
    for name, signature in _named(signatures).items()
}
CODE_FONTS = ("tt", "ttfamily")

PROSE_ENVIRONMENTS = _named({
    "": "document center flushleft flushright titlepage sloppypar small footnotesize large onlyenv uncoverenv "
    "visibleenv appendices",
    "[": "itemize enumerate description compactitem compactenum figure table sidewaystable threeparttable tablenotes "
    "columns frame tcolorbox mdframed framed",
    "t": "abstract cabstract eabstract zhabstract cnabstract abstractzh acknowledgement acknowledgements "
    "acknowledgment acknowledgments ack thanks conclusion conclusions preface summary appendix denotation resume "
    "theorem lemma corollary proposition definition example remark proof assumption axiom exercise problem solution",
    "[[[-": "minipage subfigure subtable column tabular longtable multicols spacing",
    "-[-": "tabularx tabular* wrapfigure overlayarea CJK",
    "h": "block alertblock exampleblock",
})  # fmt: skip
CODE_ENVIRONMENTS = frozenset(
    "verbatim Verbatim BVerbatim LVerbatim SaveVerbatim VerbatimOut spverbatim boxedverbatim verbatimtab semiverbatim "
    "alltt lstlisting minted tcblisting pycode pyverbatim pyconsole luacode sageblock asy comment filecontents "
    "tikzpicture pgfpicture circuitikz tikzcd forest algorithmic thebibliography".split()
)
MATH_ENVIRONMENTS = frozenset(
    "equation align alignat flalign gather multline eqnarray displaymath math dmath IEEEeqnarray empheq numcases "
    "array cases split".split()
)
