"""The directives of docutils and Sphinx, by what they hold. The content of any other is never fixed unasked."""

# Their content may start on their first line.
ADMONITIONS = frozenset("attention caution danger error hint important note tip warning seealso todo compound".split())
# A title comes first.
TITLED = frozenset(
    "admonition topic sidebar rubric table list-table centered versionadded versionchanged deprecated "
    "dropdown card tab tab-item".split()
)
# A path, a class or a signature comes first.
WITH_ARGUMENT = frozenset(
    "figure container only hlist tabs tab-set function class method attribute data exception module option envvar "
    "describe".split()
)
CODE = frozenset(
    "code code-block sourcecode code-tab code-cell parsed-literal literalinclude include raw math toctree image index "
    "highlight doctest testcode testoutput testsetup testcleanup ipython jupyter-execute plot graphviz digraph graph "
    "uml mermaid productionlist autosummary prompt".split()
)
PROSE_OPTIONS = (":caption:", ":alt:")
