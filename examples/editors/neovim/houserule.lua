-- For Neovim 0.12 or later. Put this file in ~/.config/nvim/plugin/.
vim.lsp.config("houserule", {
  cmd = { "houserule", "lsp" },
  filetypes = { "hcl" },
  root_markers = { ".git" },
  on_attach = function(client, buffer)
    -- The list opens by itself after a dot or a quote, and at Ctrl-X Ctrl-O. Ctrl-Y takes an entry.
    vim.bo[buffer].completeopt = "menuone,noselect,popup,fuzzy"
    vim.lsp.completion.enable(true, client.id, buffer, {
      autotrigger = true,
      convert = function()
        return { kind = "" } -- each entry says what it is in the game's own words
      end,
    })
    vim.lsp.codelens.enable(true, { bufnr = buffer })
    vim.bo[buffer].expandtab = true
    vim.bo[buffer].shiftwidth = 2
    vim.diagnostic.config(
      { virtual_lines = { current_line = true }, update_in_insert = true },
      vim.lsp.diagnostic.get_namespace(client.id)
    )
  end,
})
vim.lsp.enable("houserule")
