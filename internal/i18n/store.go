package i18n

// What the store could not do, or not yet.
var (
	ResultDropped = def("저장이 너무 밀려 있어 이 결과는 저장하지 못했습니다. 다시 시도하지 않습니다.",
		"This result is not saved and will not be: too many writes were waiting.")
	StillErasing = def("이제 아무도 볼 수 없습니다. 디스크에 남은 흔적은 서버가 마저 지우고 있습니다.",
		"Nobody can see them any more. The server is still erasing their traces from its disk.")
)
