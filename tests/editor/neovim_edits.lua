-- Edits Hearth's effects.ruleset in Neovim, through the editor's own commands where it has them,
-- and writes what the editor showed to seen.json.

local seen = {}

local function wait_for(what, condition)
  assert(vim.wait(30000, condition, 10), "gave up waiting for " .. what)
end

local function press(keys)
  vim.api.nvim_feedkeys(vim.api.nvim_replace_termcodes(keys, true, false, true), "x", false)
end

local function faults()
  return vim.diagnostic.get(0)
end

local function ask(method)
  local place = vim.lsp.util.make_position_params(0, "utf-16")
  return select(2, next(vim.lsp.buf_request_sync(0, "textDocument/" .. method, place, 30000))).result
end

local function edit()
  local effects = vim.api.nvim_get_current_buf()
  press('Go[effect_own]<CR>type = "Growth_Food"<CR>value = 5<CR>')
  press('areqs = { "type", "name", "range" ; à 🏰<CR>"Building", "Tithe Born", "City"<CR>}<Esc>')
  wait_for("the fault", function() return #faults() == 1 and faults()[1].code == "unknown-name" end)
  local fault = faults()[1]
  seen.marked = vim.fn.getline(fault.lnum + 1):sub(fault.col + 1, fault.end_col)

  vim.fn.search("Born")
  vim.ui.select = function(actions, _, choose) choose(actions[1]) end
  vim.lsp.buf.code_action()
  wait_for("the quick fix", function() return #faults() == 0 end)

  vim.fn.search("Barn", "c")
  seen.offered = vim.tbl_map(function(item) return item.label end, ask("completion").items)
  seen.hover = ask("hover").contents.value

  vim.lsp.buf.definition()
  wait_for("the jump", function() return vim.api.nvim_get_current_buf() ~= effects end)
  seen.definition = { vim.fn.expand("%:t"), vim.fn.getline(".") }

  vim.lsp.buf.rename("Grange à blé")
  wait_for("the rename", function() return vim.fn.getline("."):find("Grange") end)
  vim.cmd("wall")
end

local is_done, failure = pcall(edit)
seen.failure = not is_done and failure or nil
vim.fn.writefile({ vim.json.encode(seen) }, "seen.json")
vim.cmd("qall!")
