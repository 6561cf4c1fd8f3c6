package i18n

// NameMarks refuses a name whose combining marks are misplaced or piled up.
var NameMarks = def("이름의 결합 기호는 글자 뒤에만 붙일 수 있고, 한 글자에 여러 겹 쌓을 수 없습니다.",
	"A combining mark in a name must follow a letter, and marks cannot be piled on one letter.")
