package store

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math"
	"sort"

	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
)

// nameSecret derives IDs and names for players who are not stored yet. Without
// the secret, those cannot be traced back to a key, which is often public.
type nameSecret []byte

// generate returns the nth ID and name in a credential's sequence.
func (secret nameSecret) generate(credential model.Credential, n int) (model.PlayerID, string) {
	sum := sha256.Sum256(fmt.Appendf(nil, "%s %d %s", credential, n, []byte(secret)))
	id := binary.BigEndian.Uint64(sum[8:])>>2 | 1<<62 // positive, and far from the sequential IDs of format 1
	return model.PlayerID(id), model.GenerateName(sum[:])
}

// firstUnused returns the index of the first ID in a credential's sequence that
// a forget, link or unlink has not retired. IDs are retired in order and
// permanently, so a binary search finds it.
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

// storedID returns the ID that a player's rows are stored under, or 0 if they are not
// stored. The error is i18n.NoSuchPlayer if they were forgotten.
func storedID(d *db, player model.Identity) (model.PlayerID, error) {
	id, found, err := first(d, single[model.PlayerID], `
		SELECT coalesce(successor, 0) FROM former_players WHERE id = ?1
		UNION ALL SELECT id FROM players WHERE id = ?1
		UNION ALL SELECT player FROM player_keys WHERE fingerprint = ?2
		LIMIT 1`, player.ID, player.Credential)
	if found && id == 0 {
		return 0, i18n.NoSuchPlayer
	}
	return id, err
}

// ensurePlayer returns a player's stored ID, and stores them first if they are new. The
// error is i18n.NoSuchPlayer if they were forgotten, or are new and have no credential.
func (tx *tx) ensurePlayer(player model.Identity) (model.PlayerID, error) {
	if id, err := storedID(tx.db, player); id != 0 || err != nil {
		return id, err
	}
	if player.Guest() || player.Credential == "" {
		return 0, i18n.NoSuchPlayer
	}
	n, err := tx.store.secret.firstUnused(tx.db, player.Credential)
	for added := false; !added && err == nil; n++ {
		_, name := tx.store.secret.generate(player.Credential, n)
		added, err = tx.change("INSERT INTO players (id, name, name_key) VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
			player.ID, name, model.NameKey(name))
	}
	if err != nil {
		return 0, err
	}
	return player.ID, tx.exec("INSERT INTO player_keys VALUES (?, ?)", player.Credential, player.ID)
}

// doAs queues a write that needs a stored player.
func (s *Store) doAs(owner model.Identity, write func(tx *tx, player model.PlayerID) error) *Pending {
	return s.queue.do(func(tx *tx) error {
		player, err := tx.ensurePlayer(owner)
		if err != nil {
			return err
		}
		return write(tx, player)
	})
}
