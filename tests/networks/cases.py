"""Small files: those that read, those that need an answer, and those that are refused."""

import gzip

PATH = "ann-bo/bo-cy"
GRAPHML = """<graphml><key id="k" for="node" attr.name="name"/><graph edgedefault="directed">
<edge source="n0" target="n1"/><edge source="n1" target="n2"/>
<node id="n0"><data key="k">ann</data></node><node id="n1"><data key="k">bo</data></node>
<node id="n2"><data key="k">cy</data></node></graph></graphml>"""
YED = """<graphml xmlns="http://graphml.graphdrawing.org/xmlns" xmlns:y="urn:y">
<key id="d6" for="node" yfiles.type="nodegraphics"/><graph>
<node id="g"><data key="d6"><y:NodeLabel>Group</y:NodeLabel></data><graph>
<node id="g::0"><data key="d6"><y:ShapeNode><y:NodeLabel>ann<y:LabelModel/>
</y:NodeLabel></y:ShapeNode></data></node></graph></node>
<node id="n1"><data key="d6"><y:NodeLabel>bo</y:NodeLabel></data></node>
<edge source="g::0" target="n1"><data key="d9"><y:EdgeLabel>x</y:EdgeLabel></data></edge>
</graph></graphml>"""
GEXF = """<?xml version="1.0"?><gexf xmlns="{}"><graph><nodes><node id="0" label="ann"/>
<node id="1" label="bo"/><node id="2" label="{}"/></nodes>
<edges><edge source="0" target="1"/><edge source="1" target="2" weight="2"/>
</edges></graph></gexf>"""

READABLE = [
    # Headers
    ("Weight,TARGET,Id,source\n1,bo,0,ann\n2,cy,1,bo", PATH),
    ("from_id,to_id\nann,bo\nbo,cy", PATH),
    ("year,Source Name,Target Name\n2020,ann,bo\n2021,bo,cy", PATH),
    ("person1,person2\nann,bo\ncy,di", "ann-bo/cy-di"),
    ("id,node1,node2\n1,1,2\n2,2,3", "1-2/2-3"),
    ('"","V1","V2"\n"1","ann","bo"\n"2","bo","cy"', PATH),
    (",0,1\n0,ann,bo\n1,bo,cy", PATH),
    (",source,target\n0,1,2\n1,2,3", "1-2/2-3"),
    ("boss,worker\n1,2\n2,3", "1-2/2-3"),
    ("u v\n1 2\n2 3", "1-2/2-3"),
    ("years,boss,worker\n7,ann,bo\n9,bo,cy", PATH),
    ("source,target,valid_from,valid_to\nann,bo,1,2\nbo,cy,3,4", PATH),
    ("source,target\nsource,a\na,target", "source-a/a-target"),
    ("source,target\n0,1\n1,0", "0-1"),
    ("source,target,weight\n0,1,1\n1,0,1\n1,2,1", "0-1/1-2"),
    ("# weight, source, target\n5,ann,bo\n6,bo,cy", PATH),
    ("#source,target\nann,bo\nbo,cy", PATH),
    ("#,Source,Target\n1,ann,bo\n2,bo,cy", PATH),
    ("source,target\nann,bo\nsource,target\nbo,cy", PATH),
    ("u,v\na,b\nb,c", "a-b/b-c"),
    ("u,v,w\n0,1,1\n1,2,1\n2,3,1", "0-1/1-2/2-3"),
    ("from_station,to_station\n1,2\n2,3", "1-2/2-3"),
    ("user_id,friend_id\n1,2\n2,3", "1-2/2-3"),
    # Surveys
    ("name,friend1,friend2\nann,bo,\nbo,cy,ann", PATH),
    ("Class,4b\nName,Best friend,Second friend\nann,bo,-\nbo,None,cy\ncy,n/a", PATH),
    ("Time,Your name,Friend 1,Friend 2\n9:00,ann,bo,\n9:05,bo,ann,cy", PATH),
    ("id,age,friend1,friend2\n1,12,2,\n2,11,1,3", "1-2/2-3"),
    ("Name;Friends\nann;bo\nbo;ann,cy\ncy;", PATH),
    ("Name,Friends\nann,bo\nbo,ann and cy\ncy,", PATH),
    ('Name,Friend\n"Lopez, Ana","Li, Bo"\n"Li, Bo","Ng, Al"', "Lopez, Ana-Li, Bo/Li, Bo-Ng, Al"),
    ("Name,Friend\nAna  Ruiz,Bo Li\nBo\tLi , Ana Ruiz", "Ana Ruiz-Bo Li"),
    ("Time,Your name,Sits with\n9:00,ann,bo\n9:01,bo,cy\n9:02,cy,nobody\n9:03,di,-", f"{PATH}/di"),
    ("From,To\nann,bo\nbo,NA\ncy,-\ndi,n/a\nbo,.", "ann-bo/bo-NA/bo-./cy/di"),
    ('Name,Friends\nann,\nbo,ann\ncy,"ann\nbo"\ndi,cy', "ann-bo/ann-cy/bo-cy/cy-di"),
    ('Name,Friend\nWho?,Whom?\n"{""ImportId"":1}","{""ImportId"":2}"\nann,bo\nbo,cy', PATH),
    # All pairs
    ("tie,ego,alter\n1,1,2\n0,1,3\n0,2,1\n0,2,3\n0,3,1\n1,3,2", "1-2/2-3"),
    ("ego,alter,tie\n1,2,yes\n1,3,no\n2,1,no\n2,3,yes\n3,1,NA\n3,2,", "1-2/2-3"),
    ("ego,alter,tie\n1,2,1\n1,3,0\n2,3,1\n4,5,0\n4,6,0\n5,6,1", "1-2/2-3/4/5-6"),
    ("source,target,year\n1,2,0\n1,3,1\n2,1,2\n2,3,3\n3,1,4\n3,2,5", "1-2/2-3/1-3"),
    # No header
    ("ann,bo\nbo,cy", PATH),
    ("ann,bo", "ann-bo"),
    ("a,b\nc,d", "a-b/c-d"),
    ("node1,node2\nnode3,node4", "node1-node2/node3-node4"),
    ("ann,bo,2\ncy,di,3", "ann-bo/cy-di"),
    ("ann,bo,friend\nbo,cy,rival", PATH),
    ("1 2 1\n2 3 4\n3 4 1", "1-2/2-3/3-4"),
    ("0 1\n1 2", "0-1/1-2"),
    # Titles and comments
    ("Survey, 2024\nperson1,person2\nann,bo\nbo,cy", PATH),
    ("Friends, 2024\nAsked in May\n\nSource;Target\nann;bo\nbo;cy", PATH),
    ("Friends,,\n,,\nsource,target,weight\nann,bo,1\nbo,cy,1", PATH),
    ("Friends\nann,bo\nbo,cy", PATH),
    ("Links from one pupil to another\nfrom to\nann bo\nbo cy", PATH),
    ("Survey of 2024\n1 2\n2 3", "1-2/2-3"),
    ('# a "quote\n#no space here\n1 2 # why\n#7 8\n2 3', "1-2/2-3"),
    ("#py,#go\n#go,c\nc,#py", "#py-#go/#go-c/c-#py"),
    ('source,target\n"#1 fan",bo', "#1 fan-bo"),
    # Separators and names
    ("sep=;\nann, jr;bo,b\nbo,b;cy,c", "ann, jr-bo,b/bo,b-cy,c"),
    ("ann;bo;1,5\nbo;cy;0,5", PATH),
    ("ann bo 1,5\nbo cy 0,5", PATH),
    ("Oak, Di;Li, Bo\nLi, Bo;Ng, Al", "Oak, Di-Li, Bo/Li, Bo-Ng, Al"),
    ("Ana Ruiz\tBo Li\nBo Li\tOak, Di", "Ana Ruiz-Bo Li/Bo Li-Oak, Di"),
    ('"Ana Ruiz"  "Bo Li"\n"Bo Li" cy', "Ana Ruiz-Bo Li/Bo Li-cy"),
    ('ann , "bo" \nbo,\tcy', PATH),
    ("ann|bo\nbo|cy", PATH),
    ("1 2\t5\n2 3\t5", "1-2/2-3"),
    ("ann bo {'weight': 1, 'kind': 'a b'}\nbo cy {}", PATH),
    ('source,target,note\nann,bo,"two\n# lines"\nbo,cy,', PATH),
    ("source,target\n007,7\n7,1e3", "007-7/7-1e3"),
    ("source,target\n1,2.0\n2,3.0\n4,", "1-2/2-3/4"),
    ("source,target,weight\nann,bo,1\nbo,cy,0\ndi,,", "ann-bo/cy/di"),
    ("source,target\n1,2E+00\n2,3\n4,NA", "1-2/2-3/4"),
    ("Zo\u00eb,Bo Li\nBo\u00a0Li,cy\ncy,Zoe\u0308", "Zoë-Bo Li/Bo Li-cy/cy-Zoë"),
    ("source,target,weight\nann,bo,1\nbo,cy,2\nTotal,,3", PATH),
    ("source,target\nShell,BP\nTotal,BP", "Shell-BP/Total-BP"),
    # Matrices
    ("0 0 1 1\n1 1 0 0\n2 1 0 0", "0-1/0-2"),
    ("0,1,2,3\n1,0,1,0\n2,1,0,1\n3,0,1,0", "1-2/2-3"),
    (",ANN,BO,CY\nann,0,1,0\nbo,1,0,1\ncy,0,1,0", PATH),
    ("0 1 0\n1 0 1\n0 1 0", "1-2/2-3"),
    ("0,2,0,0\n0,0,3,0\n0,0,0,0\n0,0,0,0", "1-2/2-3/4"),
    ("ann,bo,cy\n0,1,0\n1,0,1\n0,1,0", PATH),
    ("0,1,2\n0,1,0\n1,0,1\n0,1,0", "0-1/1-2"),
    ("ann,0,1,0\nbo,1,0,1\ncy,0,1,0", PATH),
    ('"ann" "bo" "cy"\n"ann" 0 1 0\n"bo" 1 0 1\n"cy" 0 1 0', PATH),
    ('"1" "2" "3"\n"1" 0 1 0\n"2" 1 0 1\n"3" 0 1 0', "1-2/2-3"),
    ("Who likes whom\nname;ann;bo;cy\ncy;0;0,5;0\nann;NA;1;0\nbo;1;0;1", PATH),
    ("from/to,1,2,3\n1,0,2,0\n2,2,0,3\n3,0,3,0", "1-2/2-3"),
    (",ann,bo,cy\nann,,x,\nbo,,,x\ncy,,,", PATH),
    (",1,2,3\n1,0,1,0\n2,1,0,1\n3,0,1,0", "1-2/2-3"),
    (",from,to\nfrom,0,1\nto,1,0", "from-to"),
    ('"","V1","V2","V3"\n"1",0,1,0\n"2",1,0,1\n"3",0,1,0', "1-2/2-3"),
    (",ann,bo,cy\nann,0,1,0\nbo,?,?,?\ncy,0,1,\nTotal,0,2,0", PATH),
    ("0,1,0\nNA,NA,NA\n0,1,0", "1-2/2-3"),
    ("name,a,b,c,Total\na,0,1,0,1\nb,1,0,1,2\nc,0,1,0,1\nTotal,1,2,1,4", "a-b/b-c"),
    (",ann,bo,cy\nann,X,1,0\nbo,1,X,\u2713\ncy,absent,,X", PATH),
    # KONECT and Matrix Market
    ("% sym positive\n1 2 3\n2 3 0", "1-2/3"),
    ("%%MatrixMarket matrix coordinate real general\n3 3 2\n1 2 0\n2 3 0,5", "1/2-3"),
    ("% bip unweighted\n1 1\n1 2", "left 1-right 1/left 1-right 2"),
    ("% sym unweighted\n% 1 3 3\n1\t2 ", "1-2/3"),
    ("%%MatrixMarket matrix coordinate pattern symmetric\n4 4 2\n2 1\n3 2", "1-2/2-3/4"),
    # GML
    (
        'Creator "x"\ngraph\n[\n# note\nedge [source 1 target 2]\n'
        'node [id 1 label "Zo&#235; [R&D]" graphics [id 9]] node [id 2 name "bo"]]',
        "Zoë [R&D]-bo",
    ),
    ('graph [node [id 1 label "a"] node [id 2 label "a"] edge [source 1 target 2]]', "a (1)-a (2)"),
    (
        'graph [node [id 0 label "Box" isGroup 1] node [id 1 gid 0] node [id 2 gid 0]'
        " edge [source 1 target 2]]",
        "1-2",
    ),
    # Pajek
    ("*Vertices 3\n*Arcs\n1: 1 2\n2:2 3", "1-2/2-3"),
    ("*Vertices 2\n1 a ellipse x_fact 1 y_fact 2\n2 b box\n*Edges\n1 2 2 c Red", "a-b"),
    (
        '*Network x\n% c\n*VERTICES 3\n1 "ann" 0.1 0.2\n2 bo\n3 cy 0 0\n*Arcs :1 "r"\n1 2\n2 3 2',
        PATH,
    ),
    ('*Vertices 2\n1 "a"\n2 "a"\n*Edges\n1 2', "a (1)-a (2)"),
    ("*Vertices 2\n1 Ana Ruiz 0.5 0.5\n*Edges\n1 2", "Ana Ruiz-2"),
    ("*Vertices 3\n*Matrix\n0 1 0\n1 0\n1 0 1 0", "1-2/2-3"),
    ("*Vertices 3 1\n*Matrix\n1 1", "1-2/1-3"),
    ("*Network x\n*Vertices 2\n*Edges\n1 2\n*Partition p\n*Vertices 2\n1\n1", "1-2"),
    # GraphML and GEXF
    (GRAPHML, PATH),
    (YED, "ann-bo"),
    (GEXF.format("urn:x", "cy").replace('"ann"/>', '"ann" pid="g"/><node id="g"/>'), PATH),
    (GEXF.format("http://www.gexf.net/1.1draft", "cy"), PATH),
    (GEXF.format("http://www.gexf.net/1.2draft", "cy"), PATH),
    (GEXF.format("http://gexf.net/1.3", "ann"), "ann (0)-bo/bo-ann (2)"),
]


# The content, what the refusal says, and the options that settle it with the network they give.
AMBIGUOUS = [
    ("boss,worker\nann,bo\nbo,cy", "line 1: .*header or a link", {"header": True}, PATH),
    ("di,ed\nann,bo", "line 1: .*header or a link", {"header": False}, "di-ed/ann-bo"),
    ("0 1\n1 0", "matrix or a list", {"layout": "matrix"}, "1-2"),
    ("0 1\n1 0", "matrix or a list", {"layout": "edges"}, "0-1"),
    ("a,b;c\na,c;d", "either of", {"separator": ",", "split": ""}, "a-b;c/a-c;d"),
    ("source,target\n#py,bo", "line 2: .*comment or a link", {"comments": ""}, "#py-bo"),
    ("1 2 3\n2 3\n4 1", "line 1: .*unclear", {"layout": "lists"}, "1-2/1-3/2-3/4-1"),
    ("1,ann,bo\n2,bo,cy\n3,cy,bo", "unclear", {"columns": (1, 2)}, PATH),
    ("0.5,1,2\n1.5,2,3", "unclear", {"columns": (1, 2)}, "1-2/2-3"),
    ("a pp b\nb pp c", "unclear", {"columns": (0, 2)}, "a-b/b-c"),
    ("person,club\nann,chess", "unclear which", {"columns": ("Person", "club")}, "ann-chess"),
    ("4 3\n1 2\n2 3\n3 4", "line 1: .*numbers of nodes", {"header": True}, "1-2/2-3/3-4"),
    ("a,b,1\na,c,0\nb,c,1", "every pair", {"weight": 2}, "a-b/b-c"),
    ("ego,alter,a,b\n1,2,0,1\n1,3,1,0\n2,3,0,0", "every pair", {"weight": "b"}, "1-2/3"),
    ("ego,alter,a\n1,2,0\n1,3,1\n2,3,0", "every pair", {"weight": "none"}, "1-2/1-3/2-3"),
    ('source,target,weight\nann,bo,"1,200"', "plain number", {"weight": "none"}, "ann-bo"),
    ("source,target,Friend 2\nann,bo,\nbo,ann,cy", "further", {"columns": (0, 1, 2)}, PATH),
    ("Name;Ami 1;Ami 2\nann;bo;\nbo;ann;cy", "further", {"columns": (0, 1, 2)}, PATH),
    ("Name,Friend,Enemy\nann,bo,cy\nbo,cy,ann", "unclear", {"columns": (0, 1)}, PATH),
    ("1,2,3\n2,1,3\n3,1,2", "unclear", {"columns": (0, 1, 2), "layout": "lists"}, "1-2/1-3/2-3"),
    ('Name,Friends\nbo,"ann, cy"', "one name or several", {"split": ","}, PATH),
    ('Name,Friends\nbo,"Oak, Di"', "one name or several", {"split": ""}, "bo-Oak, Di"),
    ("Name,Friends\nann,\nbo,ann cy\ncy,", "one name or several", {"split": " "}, PATH),
    ('Name,Friends\n"a, b","c, d; e, f"', "or several", {"split": ";"}, "a, b-c, d/a, b-e, f"),
    ("from,to\nann,bo\nBo,cy", "line 3: .*one name or two", {"ignore_case": True}, PATH),
    ("from,to\nann,bo\nBo,cy", "one name or two", {"ignore_case": False}, "ann-bo/Bo-cy"),
    ("Name,Friend\nann,bo.\nbo,cy", "one name or two", {"ignore_case": True}, PATH),
    ("from,to\nO'Neil,bo\nbo,O\u2019Neil", "one name or two", {"ignore_case": True}, "O'Neil-bo"),
    ("id,friend,also\n1,2,3\n2,3,\n3,2,1", "further", {"columns": (0, 1)}, "1-2/2-3"),
    (",art,Total\nann,1,1\nbo,0,0", "groups", {"layout": "two-mode"}, "ann-art/bo"),
    (
        ",chess,choir\nann,1,\nbo,x,x",
        "groups",
        {"layout": "two-mode"},
        "ann-chess/bo-chess/bo-choir",
    ),
]

# Doubtful entries: the content, the cause, and the network if it is read as it is.
DOUBTFUL = [
    ("from,to\nann,bo\nbo,cy\n\ndi,ed", "'di', 'ed' stands apart", f"{PATH}/di-ed"),
    ("Name,Friend\nann,bo\nbo,cy\n\nNote:,\nill,", "'Note:' stands apart", f"{PATH}/Note:/ill"),
    ("Name,Friend 1,Friend 2\nbo,ann,\nbo,cy,", "'bo' has several rows", PATH),
    ("id,friend\n1,2\n2,0\n3,99", "'0', '99' has no row", "1-2/2-0/3-99"),
    ("Name,Friend\nann,bo\nbo,#REF!", "'#REF!' has no row", "ann-bo/bo-#REF!"),
    ("Name,Friend\nAna Li,bo\nbo,Ana", "'Ana' has no row", "Ana Li-bo/bo-Ana"),
    (",a,b,c\na,0,1,0\nb,1,0,0\nc,9,9,0", "'9' could mean no answer", "a-b/a-c/b-c"),
    (",a,b,c\na,X,1,0\nb,X,X,0\nc,X,X,X", "'x' could mean no answer", "a-b/a-c/b-c"),
]
AMBIGUOUS += [(content, cause, {"as_is": True}, links) for content, cause, links in DOUBTFUL]


BROKEN = [
    ("", "empty"),
    ("source,target\n", "no network"),
    ("source,target\na,\nb,", "no link"),
    ("ann bo\nbo Agent 7\nann cy", "line 2: .*names with spaces"),
    ("Id,Label,Modularity Class\n0,ann,1\n1,bo,0", "unclear which"),
    ("Id,Label\nann,ann\nbo,bo", "unclear which"),
    ("name,sisters,brothers\nann,1,2\nbo,2,3\ncy,0,1", "unclear which"),
    ("node,community\n1,1\n2,1\n3,2", "unclear which"),
    ("from,to,subject\n9:00,9:45,maths\n9:45,10:30,art", "unclear which"),
    ("start,end\n0,40\n40,80", "unclear which"),
    ("test1,test2\n1,2\n2,3", "unclear which"),
    ("Name,Born,Lives\nann,Oslo,Rome\nbo,Rome,Oslo", "unclear which"),
    ("id,gender,teacher\n1,F,M\n2,M,F", "unclear which"),
    ("Name,Choice\nann,pizza\nbo,soup", "unclear which"),
    ("id,friends\n1,3\n2,2\n3,1", "unclear which"),
    ("Name,Height,Friend 1\nann,131,2\nbo,140,3\ncy,128,1", "unclear which"),
    ("ID,Number,Friend\n1,2,3\n2,3,4\n3,4,1\n4,1,2", "unclear which"),
    ("name,from,to\nann,Oslo,Rome\nbo,Rome,Oslo", "unclear which"),
    ("ann,F\nbo,M\ncy,F\ndi,M", "unclear which"),
    ("Name,Friends\nann,bo (sometimes)\nbo,ann", "one name or several"),
    ("source,target" + ",x" * 999 + "\nann,bo", "limit of 1,000 columns"),
    ("1,F\n2,M\n3,F", "unclear which"),
    ("1,0\n2,1\n3,0", "unclear which"),
    ("name,sex,a,b,c\na,1,0,1,0\nb,2,1,0,1\nc,1,0,1,0", "'sex' must each"),
    ("% sym positive\n% 3 4 4\n1 2 1\n2 3 1", "announces 3 entries, and holds 2"),
    ("% sym positive\n% 1 2 2\n1 3 1", "links lead to '3'"),
    ("dl format=edgelist1 n=3\ndata:\n1 2", "UCINET DL"),
    ("name,age\nann,31\nbo,40", "unclear which"),
    ("Survey, 2024\nann,bo\nbo,cy", "line 1: .*header or a link"),
    ("ann\nbo\ncy", "line 1"),
    ("Ana Ruiz Bo Li\nBo Li Cy Oak", "line 1: .*names with spaces"),
    ("source target\nAna Ruiz bo", "line 2: .*3 cells"),
    ("source,target\nOak, Di,bo", "line 2: .*3 cells"),
    ("source,target\na,b\nb;c\nc,d", "line 3: .*not two names"),
    ("source,target\na,b\n,c", "line 3: .*missing"),
    ('source,target\na,"b\nb,c', "line 2: .*quotation"),
    ("source,target,source\na,b,c", "several pairs"),
    ("a,b\nsource,target\nb,a", "line 1: .*looks like a link"),
    (",a,b,c\na,0,1,0\nb,1,0,1\nd,0,1,0", "'c', 'd' must each have one row"),
    (",a,b,c\na,0,1,0\nb,1,0,1", "'c' must each have one row"),
    (",a,b\na,0,much\nb,1,0", "line 2: .*not a number"),
    ("0 1 0 1\n1 0 1 0\n0 1 0 0", "unclear which"),
    (",e1,e2\nann,0,1\nbo,1,1\ncy,1,0", "unclear which"),
    ("graph [\nnode [id 1]\nedge [source 1 target 2]]", "links lead to '2'"),
    ("graph [\nnode [id 1]\nnode [id 1]]", "two nodes have the id"),
    ("graph [ node [id 1]", "ends before"),
    ("*Vertices 2\n*Edges\n1 3", "line 3: .*from 1 to 2"),
    ("*Vertices 2\n*Matrix\n0 1\n1", "stops short"),
    ("*Vertices 1\n*Network b\n*Vertices 1", "holds 2 networks"),
    (GRAPHML[:-30], "the XML is broken.*line 4"),
    ("<html></html>", "not GraphML or GEXF"),
    ('{"nodes": [], "links": []}', "JSON"),
    ("graph G {\na -- b\n}", "DOT"),
    (b"PK\x03\x04", "xlsx or .ods"),
    (b"\x89PNG\r\n\x1a\n\x00", "not plain text"),
    (gzip.compress(b"a,b\n" * 99, mtime=0)[:-9], "damaged"),
    ("*Vertices 999999999999", "limit of 1,000,000 nodes"),
    ("% sym\n% 1 999999999999 999999999999\n1 2", "limit of 1,000,000 nodes"),
]
