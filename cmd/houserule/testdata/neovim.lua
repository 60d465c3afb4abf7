-- Starts a second Neovim with the settings given as the argument, and presses keys in it.
local editor = vim.fn.jobstart({ vim.v.progpath, "--clean", "--embed", "--headless", "-n", "-u", arg[1], "mine.hcl" }, { rpc = true })

--- @param keys string
local function press(keys)
  vim.rpcrequest(editor, "nvim_input", keys)
end

--- Waits until some Lua, run in the editor, gives something that holds a text.
--- @param expression string
--- @param wanted string
local function await(expression, wanted)
  local got = ""
  local function isThere()
    if not vim.rpcrequest(editor, "nvim_get_mode").blocking then
      got = vim.rpcrequest(editor, "nvim_exec_lua", "local v = " .. expression .. "; return type(v) == 'string' and v or vim.inspect(v)", {})
    end
    return got:find(wanted, 1, true) ~= nil
  end
  for _ = 1, 600 do
    if isThere() then
      return
    end
    vim.wait(50)
  end
  error(("waited for %q in %s, and got:\n%s"):format(wanted, expression, got))
end

local text = "table.concat(vim.fn.getline(1, '$'), '\\n')"
local menu = "vim.fn.complete_info({ 'matches' }).matches"
local marks = [[vim.iter(vim.diagnostic.get(0)):map(function(d)
  return vim.api.nvim_buf_get_text(0, d.lnum, d.col, d.end_lnum, d.end_col, {})[1] .. ": " .. d.message
end):join("\n") .. "(" .. #vim.diagnostic.get(0) .. ")"]]
local popUp = "vim.b.lsp_floating_preview and vim.api.nvim_win_is_valid(vim.b.lsp_floating_preview)"
  .. " and vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(vim.b.lsp_floating_preview), 0, -1, false)"

await("#vim.lsp.get_clients({ bufnr = 0 })", "1")

-- The first block comes from a snippet, and the game from a list.
press("iru<C-x><C-o>")
await(menu, "ruleset")
press("<C-n><C-y>")
await(text, 'extends = ""')
press("<Tab>")
await("vim.fn.line('.')", "2")
press("ff<C-x><C-o>")
await(menu, "ffviii")
press("<C-n><C-y><Esc>")
await(text, 'extends = "ffviii"')

-- An override arrives with the original's text.
press('Go<CR>override "')
await(menu, "action.damage.soak")
press("threshold.scarring")
await(menu, "threshold.scarring")
press("<C-n><C-y>")
await(text, 'override "threshold.scarring" {\n  ')
await(text, "  when ")
await(marks, "(0)")

-- A slip past an emoji is marked exactly, and mended by a quick fix.
press('<Esc>Go<CR>item "ember" {<CR>do = [say("🔥"), add(target.')
await(menu, "strength")
press('strenght, roll("2d6"))]<CR>}<Esc>')
await(marks, "strenght: there is no stat or condition")
press("k:lua vim.lsp.buf.code_action({ apply = true })<CR>")
await(text, '[say("🔥"), add(target.strength, roll')
await(marks, "(0)")

press("$F6K")
await(popUp, "2 to 12, on average 7")
press("0f.l<C-]>")
await("vim.fn.expand('%:t') .. ' ' .. tostring(vim.bo.readonly) .. ' ' .. vim.fn.getline('.')", 'ffviii.hcl true stat "strength"')
press("<C-o>")

-- A test runs from its lens, and its failure goes once it is mended.
press('Go<CR>test "hot" {<CR>script = <lt><lt>-EOT<CR>add Ana strength 1<CR>use ember on Ana<CR>expect Ana.strength == 1<CR>EOT<CR>}<Esc>')
press("?^test<CR>")
await("vim.lsp.codelens.get({ bufnr = 0 })", "Run test")
press("grx")
await(marks, "expect Ana.strength == 1: ")
press(":%s/== 1/> 1/<CR>")
await(marks, "(0)")

press('gg/"ember<CR>l:lua vim.lsp.buf.rename("coal")<CR>')
await(text, "use coal on Ana")
press(":%left<CR>:lua vim.lsp.buf.format()<CR>:write<CR>")
await("vim.fn.filereadable('mine.hcl') == 1 and vim.fn.readfile('mine.hcl')", "'  do = [say(")
vim.fn.jobstop(editor)
