;;; For Emacs with Eglot, which Emacs 29 has built in.  -*- lexical-binding: t -*-
;;; Add these lines to your init file.

(require 'eglot)

(define-derived-mode civrules-mode conf-mode "Civrules"
  "A mode for the files of a ruleset or a plugin."
  (eglot-ensure))

(add-to-list 'eglot-server-programs '(civrules-mode "civrules" "lsp"))
(dolist (name '("\\.ruleset\\'" "\\.scenario\\'" "/Discoveries/.*\\.json\\'" "/plugin\\.ini\\'"
                "/script\\.lua\\'"))
  (add-to-list 'auto-mode-alist (cons name 'civrules-mode)))
