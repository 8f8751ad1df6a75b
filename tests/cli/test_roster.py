from scorekeeper.cli.main import main
from tests.clubs.rosters.lists import workbook


def test_names_are_printed_and_doubts_kept_apart(tmp_path, capsys):
    (file := tmp_path / "list.csv").write_bytes("Śliwa;Ewa\nZając;Józef\n".encode())
    assert main(["roster", str(file)]) == 0
    printed = capsys.readouterr()
    assert printed.out == "Ewa Śliwa\nJózef Zając\n"
    assert "Column B was taken as first names" in printed.err


def test_a_sheet_and_columns_can_be_chosen(tmp_path, capsys):
    (file := tmp_path / "list.xlsx").write_bytes(workbook(A=[["Tom Fox"]], B=[["Sato", "Yuki"]]))
    assert main(["roster", str(file), "--sheet", "B", "--columns", "b,a"]) == 0
    assert capsys.readouterr() == ("Yuki Sato\n", "")


def test_a_bad_file_gets_one_sentence(tmp_path, capsys):
    assert main(["roster", str(tmp_path / "none.csv")]) == 1
    assert "cannot be opened" in capsys.readouterr().err
    (file := tmp_path / "list.pdf").write_bytes(b"%PDF-1.7")
    assert main(["roster", str(file)]) == 1
    assert "PDF files cannot be read" in capsys.readouterr().err


def test_an_unclear_list_prints_no_names_and_says_which_option_settles_it(tmp_path, capsys):
    (file := tmp_path / "list.csv").write_text("Okoro;Chidi\nSato;Yuki\n")
    assert main(["roster", str(file)]) == 1
    printed = capsys.readouterr()
    assert printed.out == ""
    assert "unclear which columns" in printed.err
    assert "--columns B,A" in printed.err
