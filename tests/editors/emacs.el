;;; Takes the named code action at each diagnostic, and saves.  -*- lexical-binding: t -*-

(defun wait-until (condition)
  (with-timeout (120 (error "Waited in vain for %S" condition))
    (while (not (funcall condition))
      (accept-process-output nil 0.05))))

(defun flagged ()
  "Batch mode has no idle time, in which Eglot would send changes and Flymake would start."
  (eglot--signal-textDocument/didChange)
  (flymake-start)
  (sort (mapcar #'flymake-diagnostic-beg (flymake-diagnostics)) #'<))

(run-hooks 'post-command-hook)
(wait-until #'eglot-current-server)
(let* ((titles (append (json-parse-string (getenv "ACTIONS")) nil))
       (left (length titles)))
  (dolist (title titles)
    (wait-until (lambda () (= (length (flagged)) left)))
    (let* ((at (car (flagged)))
           (is-wanted (lambda (action) (equal (plist-get action :title) title))))
      (eglot-execute (eglot-current-server) (seq-find is-wanted (eglot-code-actions at at))))
    (setq left (1- left))))
(wait-until (lambda () (not (flagged))))
(save-buffer)
