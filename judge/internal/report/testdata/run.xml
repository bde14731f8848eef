<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="judge run" tests="15" failures="2" errors="1" time="2.340">
 <testsuite name="eight-puzzle/bfs" tests="3" failures="0" errors="0" skipped="0" time="1.043">
  <testcase name="sample" classname="eight-puzzle/bfs" time="0.001"></testcase>
  <testcase name="最短路径" classname="eight-puzzle/bfs" time="0.038"></testcase>
  <testcase name="deep" classname="eight-puzzle/bfs" time="1.003">
   <system-out>TLE: over the CPU limit of 1 s</system-out>
  </testcase>
 </testsuite>
 <testsuite name="eight-puzzle/bidirectional" tests="3" failures="0" errors="0" skipped="0" time="0.126">
  <testcase name="sample" classname="eight-puzzle/bidirectional" time="0.001"></testcase>
  <testcase name="最短路径" classname="eight-puzzle/bidirectional" time="0.003"></testcase>
  <testcase name="deep" classname="eight-puzzle/bidirectional" time="0.121"></testcase>
 </testsuite>
 <testsuite name="eight-puzzle/by-node" tests="3" failures="1" errors="0" skipped="0" time="0.102">
  <testcase name="sample" classname="eight-puzzle/by-node" time="0.001"></testcase>
  <testcase name="最短路径" classname="eight-puzzle/by-node" time="0.003"></testcase>
  <testcase name="deep" classname="eight-puzzle/by-node" time="0.098">
   <failure message="WA: expected &#34;28&#34;, got &#34;29&#34;" type="WA">line 42, column 2: expected &#34;28&#34;, got &#34;29&#34;&#xA;input&#xA;│ 50&#xA;│ 283104765&#xA;│ 021345678&#xA;│ …&#xA;diff (- answer, + output)&#xA;│ @@ -39,7 +39,7 @@&#xA;│ 39 39   24&#xA;│ 40 40   -1&#xA;│ 41 41   30&#xA;│ 42    - 28&#xA;│    42 + 29&#xA;│ 43 43   7&#xA;│ 44 44   8&#xA;│ 45 45   9&#xA;│         …&#xA;stderr&#xA;│ frontier 12&#xA;hint: the input has 50 tests, and this is probably test 42&#xA;input   cases/deep.in&#xA;output  failures/deep.out&#xA;answer  cases/deep.ans&#xA;rerun   judge run eight-puzzle/by-node --case deep</failure>
  </testcase>
 </testsuite>
 <testsuite name="eight-puzzle/astar.py" tests="3" failures="0" errors="0" skipped="0" time="2.719">
  <testcase name="sample" classname="eight-puzzle/astar.py" time="0.014"></testcase>
  <testcase name="最短路径" classname="eight-puzzle/astar.py" time="0.055"></testcase>
  <testcase name="deep" classname="eight-puzzle/astar.py" time="2.650"></testcase>
 </testsuite>
 <testsuite name="eight-puzzle/draft.cpp" tests="1" failures="1" errors="0" skipped="0" time="0.000">
  <testcase name="(solution)" classname="eight-puzzle/draft.cpp" time="0.000">
   <failure message="CE: draft.cpp: In function ‘int main()’:" type="CE">draft.cpp: In function ‘int main()’:&#xA;draft.cpp:7:5: error: ‘n’ was not declared in this scope&#xA;    7 |     n++;&#xA;      |     ^&#xA;</failure>
  </testcase>
 </testsuite>
 <testsuite name="eight-puzzle/Main.java" tests="1" failures="0" errors="0" skipped="1" time="0.000">
  <testcase name="(solution)" classname="eight-puzzle/Main.java" time="0.000">
   <skipped>javac was not found</skipped>
  </testcase>
 </testsuite>
 <testsuite name="maze" tests="1" failures="0" errors="1" skipped="0" time="0.000">
  <testcase name="(problem)" classname="maze" time="0.000">
   <error message="JE: problems/maze/problem.yaml:3: unknown key &#34;time_limt&#34;" type="JE">problems/maze/problem.yaml:3: unknown key &#34;time_limt&#34;&#xA;Did you mean time_limit?</error>
  </testcase>
 </testsuite>
</testsuites>
