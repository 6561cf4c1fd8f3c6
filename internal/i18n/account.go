package i18n

// Why a session ends, or never starts.
var (
	Ejected     = define("Ejected").as(Notice)
	Banned      = define("Banned").as(Notice)
	BannedUntil = define("BannedUntil", "Time").as(Notice)
)

// Help.
var (
	HelpSessions    = define("HelpSessions")
	HelpEject       = define("HelpEject")
	HelpBan         = define("HelpBan")
	HelpUnban       = define("HelpUnban")
	HelpBans        = define("HelpBans")
	HelpRename      = define("HelpRename")
	HelpRemove      = define("HelpRemove")
	HelpAnnounce    = define("HelpAnnounce")
	HelpAdminMute   = define("HelpAdminMute")
	HelpAdminUnmute = define("HelpAdminUnmute")
	HelpAdminRooms  = define("HelpAdminRooms")
	HelpAdminClose  = define("HelpAdminClose")
)

// Administration.
var (
	Done                = define("Done")
	Announcement        = define("Announcement", "Text")
	NoSuchSession       = define("NoSuchSession")
	NoSuchPlayer        = define("NoSuchPlayer")
	OthersUsedName      = define("OthersUsedName", "Names")
	SeveralUseName      = define("SeveralUseName", "Names")
	GuestHasLeft        = define("GuestHasLeft", "Address")
	BadAddress          = define("BadAddress").as(Misuse)
	NoSuchBan           = define("NoSuchBan")
	NoBans              = define("NoBans")
	TooManyRestrictions = define("TooManyRestrictions")
	GuestEjected        = define("GuestEjected", "Address")
	BannedSelf          = define("BannedSelf")
	ChangeUnsaved       = define("ChangeUnsaved")
	Forever             = define("Forever")
	ColumnID            = define("ColumnID")
	ColumnAddress       = define("ColumnAddress")
	ColumnNamesUsed     = define("ColumnNamesUsed")
	ColumnRoomsUsed     = define("ColumnRoomsUsed")
	ColumnLeftAt        = define("ColumnLeftAt")
	ColumnExpires       = define("ColumnExpires")
)

// Joining a room.
var (
	TooManyCodes = define("TooManyCodes")
)

// Linked devices.
var (
	LinkGuest      = define("LinkGuest")
	NoSuchLink     = define("NoSuchLink")
	LinkNeedsMerge = define("LinkNeedsMerge")
	LinkedAlready  = define("LinkedAlready")
	TooManyDevices = define("TooManyDevices", "Count")
	NoSuchDevice   = define("NoSuchDevice")
	LastDevice     = define("LastDevice")
)

// Names.
var (
	NameMarks = define("NameMarks")
)

// Moderation notices.
var (
	WithReason        = define("WithReason", "Message", "Reason").as(Notice)
	BlockedWord       = define("BlockedWord")
	MutedByAdmin      = define("MutedByAdmin")
	MutedByAdminUntil = define("MutedByAdminUntil", "Time")
)

// Mutes and rooms, for administrators.
var (
	GuestMuted     = define("GuestMuted")
	ReasonLength   = define("ReasonLength").as(Misuse)
	NoSuchMute     = define("NoSuchMute")
	NoOpenRooms    = define("NoOpenRooms")
	ColumnRoomCode = define("ColumnRoomCode")
	ColumnSeats    = define("ColumnSeats")
	ColumnReason   = define("ColumnReason")
	PhaseWaiting   = define("PhaseWaiting")
	PhasePlaying   = define("PhasePlaying")
	PhaseFinished  = define("PhaseFinished")
)

// Names.
var (
	NameLength     = define("NameLength")
	NameCharacters = define("NameCharacters")
	NameInvisible  = define("NameInvisible")
	NameTaken      = define("NameTaken")
	NameReserved   = define("NameReserved")
	Renamed        = define("Renamed", "Name")
)

// Reports.
var (
	NoSuchGame = define("NoSuchGame")
)
