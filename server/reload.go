package server

import (
	"errors"
	"fmt"
	"slices"

	"glassbridge/internal/textfile"
	"glassbridge/keys"
)

// Reload reads Config.AdminKeys, Config.MOTD and Config.BlockedWords again. A
// file that cannot be read keeps its old content and holds up no other. Reload
// logs each such error, and returns them all.
func (s *Server) Reload() error {
	s.reloading.Lock()
	defer s.reloading.Unlock()
	keysErr := s.ReloadAdminKeys()
	if keysErr != nil {
		s.config.Logger.Error("reload failed, so the old keys stay", "error", keysErr)
	}
	textErr := s.loadTextFiles()
	if textErr != nil {
		s.config.Logger.Error("reload failed, so the old text stays", "error", textErr)
	}
	return errors.Join(keysErr, textErr)
}

// ReloadAdminKeys reads Config.AdminKeys again. If that fails, the old keys stay.
// A key that is gone loses its powers in open sessions too. Each line that
// grants nothing is logged.
func (s *Server) ReloadAdminKeys() error {
	if s.config.AdminKeys == "" {
		return nil
	}
	admins, err := keys.ReadAuthorized(s.config.AdminKeys)
	if err != nil {
		return fmt.Errorf("admin keys: %w", err)
	}
	s.admins.Store(admins)
	for _, skipped := range admins.Skipped() {
		s.log.Warn("a line of the admin keys grants nothing", "file", s.config.AdminKeys, "error", skipped)
	}
	s.config.Logger.Info("admin keys loaded", "keys", admins.Len())
	return nil
}

// textFile is a file that the host writes, and the method that takes its text.
type textFile struct {
	name  string
	path  string
	apply func(s *Server, content string)
}

// textFiles returns those that are configured.
func (c *Config) textFiles() []textFile {
	files := []textFile{
		{"message of the day", c.MOTD, func(s *Server, content string) { s.play.SetMessage(content) }},
		{"blocked words", c.BlockedWords, func(s *Server, content string) { s.play.Blocked.Set(content) }},
	}
	return slices.DeleteFunc(files, func(file textFile) bool { return file.path == "" })
}

func (f textFile) read() (string, error) {
	content, err := textfile.Read(f.path)
	if err != nil {
		return "", fmt.Errorf("%s: %w", f.name, err)
	}
	return content, nil
}

// checkTextFiles lets a start fail before it has made or logged anything.
func (s *Server) checkTextFiles() error {
	for _, file := range s.config.textFiles() {
		if _, err := file.read(); err != nil {
			return err
		}
	}
	return nil
}

func (s *Server) loadTextFiles() error {
	var failures []error
	for _, file := range s.config.textFiles() {
		content, err := file.read()
		if err != nil {
			failures = append(failures, err)
			continue
		}
		file.apply(s, content)
		s.config.Logger.Info(file.name+" loaded", "file", file.path)
	}
	return errors.Join(failures...)
}
