package store

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math"
	"sort"

	"glassbridge/internal/model"
)

// nameSecret makes the IDs and names of players who are not stored yet. Without
// it they cannot be traced to a key, which is often public.
type nameSecret []byte

// generate returns the nth ID and name of a credential's endless series.
func (secret nameSecret) generate(credential model.Credential, n int) (model.PlayerID, string) {
	sum := sha256.Sum256(fmt.Appendf(nil, "%s %d %s", credential, n, []byte(secret)))
	id := binary.BigEndian.Uint64(sum[8:])>>2 | 1<<62 // positive, and far from the IDs that SQLite counted up
	return model.PlayerID(id), model.GenerateName(sum[:])
}

// firstUnused returns the place of the first ID in a credential's series that
// it has not left behind by being forgotten, linked or unlinked. The IDs are used
// in order and stay used, so a binary search finds it.
func (secret nameSecret) firstUnused(d *db, credential model.Credential) (int, error) {
	var failure error
	unused := func(n int) bool {
		id, _ := secret.generate(credential, n)
		used, err := value[bool](d, `
			SELECT EXISTS (SELECT 1 FROM former_players WHERE id = ?1)
			OR EXISTS (SELECT 1 FROM players WHERE id = ?1)
			AND NOT EXISTS (SELECT 1 FROM player_keys WHERE fingerprint = ?2 AND player = ?1)`, id, credential)
		failure = cmp.Or(failure, err)
		return !used
	}
	n := 0
	if !unused(0) {
		n = sort.Search(math.MaxInt32, unused)
	}
	return n, failure
}

// storedID returns the ID that a player's rows go under, or 0 if they are not
// stored. The error is ErrNoPlayer if they were forgotten.
func storedID(d *db, player model.Identity) (model.PlayerID, error) {
	id, found, err := first(d, single[model.PlayerID], `
		SELECT coalesce(successor, 0) FROM former_players WHERE id = ?1
		UNION ALL SELECT id FROM players WHERE id = ?1
		UNION ALL SELECT player FROM player_keys WHERE fingerprint = ?2
		LIMIT 1`, player.ID, player.Credential)
	if found && id == 0 {
		return 0, ErrNoPlayer
	}
	return id, err
}

// enrol returns the stored ID of a player, who is stored now if not before. The
// error is ErrNoPlayer if they were forgotten, or are new and have no credential.
func (s *Store) enrol(d *db, player model.Identity) (model.PlayerID, error) {
	if id, err := storedID(d, player); id != 0 || err != nil {
		return id, err
	}
	if player.Guest() || player.Credential == "" {
		return 0, ErrNoPlayer
	}
	n, err := s.secret.firstUnused(d, player.Credential)
	for added := false; !added && err == nil; n++ {
		_, name := s.secret.generate(player.Credential, n)
		added, err = d.change("INSERT INTO players (id, name, name_key) VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
			player.ID, name, model.NameKey(name))
	}
	if err != nil {
		return 0, err
	}
	return player.ID, d.exec("INSERT INTO player_keys VALUES (?, ?)", player.Credential, player.ID)
}

// submitFor queues a write that needs a stored player.
func (s *Store) submitFor(owner model.Identity, write func(d *db, player model.PlayerID) error) *Pending {
	return s.writer.submit(func(d *db) error {
		player, err := s.enrol(d, owner)
		if err != nil {
			return err
		}
		return write(d, player)
	})
}
