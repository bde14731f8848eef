<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="judge run a" tests="6" failures="1" errors="0" time="2.340">
 <testsuite name="a/a.cpp" tests="6" failures="1" errors="0" skipped="1" time="0.872">
  <testcase name="sample" classname="a/a.cpp" time="0.001"></testcase>
  <testcase name="最短路径" classname="a/a.cpp" time="0.012">
   <failure message="RE: killed by SIGSEGV" type="RE">killed by SIGSEGV&#xA;input&#xA;│ 3 4&#xA;dialogue (&gt; solution, &lt; interactor)&#xA;│ &gt; ? 1 2&#xA;│ &lt; 1&#xA;│ &gt; ? 2 5&#xA;stderr&#xA;│ i = 5&#xA;│     at a.cpp:12&#xA;hint: --debug shows the faulting line</failure>
  </testcase>
  <testcase name="deep" classname="a/a.cpp" time="0.850"></testcase>
  <testcase name="random/3" classname="a/a.cpp" time="0.004"></testcase>
  <testcase name="random/4" classname="a/a.cpp" time="0.005">
   <system-out>UNCHECKED</system-out>
  </testcase>
  <testcase name="random/5" classname="a/a.cpp" time="0.000">
   <skipped></skipped>
  </testcase>
 </testsuite>
</testsuites>
