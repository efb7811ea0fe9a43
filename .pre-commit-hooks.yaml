- id: cgec-ls
  name: Check Chinese grammar and spelling
  entry: cgec-ls check
  language: python
  files: (?i)\.(md|markdown|txt|tex|typ|html?|rst|org|srt|adoc|asciidoc|ipynb|po)$
  require_serial: true # one process loads the models once
