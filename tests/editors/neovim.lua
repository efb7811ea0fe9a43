-- Takes the named code action on each line, and saves.
local function flagged(line)
  return vim.diagnostic.get(0, { lnum = line })[1]
end

for line, title in ipairs(vim.json.decode(vim.env.ACTIONS)) do
  assert(vim.wait(120000, function() return flagged(line - 1) end), "no diagnostic")
  vim.api.nvim_win_set_cursor(0, { line, flagged(line - 1).col })
  vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.title == title end })
  assert(vim.wait(120000, function() return not flagged(line - 1) end), "the diagnostic stays")
end
vim.cmd.write()
