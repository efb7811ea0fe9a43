"""What tests ask of a running server."""

URI = "untitled:one"


def actions(client, where, uri=URI, **context):
    found = client.request(
        "textDocument/codeAction", textDocument={"uri": uri}, range=where, context={"diagnostics": [], **context}
    )
    return {action["title"]: action for action in found}


def edits(action):
    return [(e["range"], e["newText"]) for e in action["edit"]["changes"][URI]]


def told(client):
    return client.wait(lambda m: m.get("method") == "window/showMessage")["params"]["message"]


def execute(client, name, *arguments):
    return client.request("workspace/executeCommand", command=f"cgec-ls.{name}", arguments=arguments)


def sent(client, method):
    return [m["params"] for m in client.received if m.get("method") == method]
