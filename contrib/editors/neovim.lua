-- For Neovim 0.7 and later. Copy this file to ~/.config/nvim/plugin/civrules.lua.

local client

vim.api.nvim_create_autocmd({ "BufRead", "BufNewFile" }, {
  pattern = { "*.ruleset", "*.scenario", "*/Discoveries/*.json", "plugin.ini", "script.lua" },
  callback = function(opened)
    -- One server looks after every ruleset. Neovim 0.7 has no vim.lsp.start.
    local start = vim.lsp.start or vim.lsp.start_client
    client = client or start({ name = "civrules", cmd = { "civrules", "lsp" } })
    vim.lsp.buf_attach_client(opened.buf, client)
    vim.bo[opened.buf].omnifunc = "v:lua.vim.lsp.omnifunc"
  end,
})
