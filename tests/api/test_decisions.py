import json

from helpers import write


def test_a_plain_table_with_a_criteria_file(cli):
    write("flats.csv", "Flat;Rent;Area\nAttic;900,50;40\nBarn;700;85\nCellar;950;38\n")
    write("criteria.csv", "name,direction,weight,q,p,v\nrent,min,2,10,40,\narea,Maximise,1,1,2,50\n")
    result = json.loads(cli("electre", "flats.csv", "--criteria", "criteria.csv", "--format", "json"))
    assert result["ranks"] == {"Barn": 1, "Attic": 2, "Cellar": 3}
    write("flats.csv", "Flat,Rent,Area\nAttic,900,\n")
    assert "line 2: Area" in cli("electre", "flats.csv", "--criteria", "criteria.csv", fails=True)
