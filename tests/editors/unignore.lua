-- Brings back the ignored finding of the first line, with the cursor at that line's start.
local function count_becomes(count)
  assert(vim.wait(120000, function() return #vim.diagnostic.get(0) == count end), "not " .. count .. " diagnostics")
end

count_becomes(1)
vim.lsp.buf.code_action({ apply = true, filter = function(action) return vim.startswith(action.title, "Stop ignoring") end })
count_becomes(2)
